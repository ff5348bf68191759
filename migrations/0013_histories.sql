-- What follows from all of a company's filings together: its targets year by year, and each year's changes.
create table histories (
    company text not null,
    method text not null,
    -- The digest of the filings, scorings and version that it was derived from. With another, it is derived again.
    basis bytea not null,
    history bytea not null,
    -- By these each target keeps its key when it is derived again.
    keys jsonb not null,
    primary key (company, method)
);

-- The sentences of one filing that a history cites, so that a list over many companies reads no whole text.
create table quotes (
    company text not null,
    method text not null,
    filing_id bigint not null,
    -- Of the scoring that they are from.
    serial bigint not null,
    indexes bytea not null,
    text bytea not null,
    scores bytea not null,
    primary key (company, method, filing_id)
);
create index on quotes (filing_id);
