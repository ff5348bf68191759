-- For search by meaning. A server holds them all in memory, so a scoring's are one value.
create table vectors (
    filing_id bigint not null,
    method text not null,
    -- The digest of all that made them. With another, they are made again.
    space text not null,
    -- Each disclosure's index, what a filter can ask of it, and the digest of its words.
    entries bytea not null,
    vectors bytea not null,
    primary key (filing_id, method),
    foreign key (filing_id, method) references scorings on delete cascade
);
alter table vectors alter vectors set storage external;
