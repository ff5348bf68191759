-- When the import, sync or upload that stored it began.
alter table filings add batch timestamptz not null default '-infinity';

-- As `revision`, but a new history does not raise it.
alter table companies add filings_revision bigint not null default 0;

-- The filings that were news when they were stored. Only these have events.
create table news (
    filing_id bigint primary key references filings on delete cascade,
    -- The first whose history told what the filing brought. Another would tell the same again.
    method text,
    -- How many of the company's filings, of this batch and earlier ones, that history had.
    peers bigint not null default 0
);

-- Inserted only while `revision` is locked, so ids rise in the order of commits.
create table events (
    id bigint generated always as identity primary key,
    revision bigint not null,
    at timestamptz not null default clock_timestamp(),
    filing_id bigint not null references news on delete cascade,
    type text not null,
    -- By this a finding is known when its history is derived again. Null for the filing's own event.
    key text,
    -- The filings that it quotes.
    quoted bigint[] not null default '{}',
    details jsonb not null default '{}'
);
create index on events (filing_id);
create index on events using gin (quoted);

-- One row. The id names this database's feeds, and the secret goes into their tokens.
create table feeds (
    id text not null,
    secret text not null
);
insert into feeds values (gen_random_uuid(), gen_random_uuid());
