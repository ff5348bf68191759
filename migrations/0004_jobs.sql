-- The queue itself is graphile_worker's, in a schema of its own. It forgets a finished task, and holds no progress.
create table jobs (
    id bigint generated always as identity primary key,
    request jsonb not null,
    method text not null,
    model text not null,
    by_server boolean not null,
    -- Raised by a retry or a cancellation. The queue's tasks of earlier rounds do nothing.
    round integer not null default 0,
    total integer not null default 0,
    done integer not null default 0,
    failed integer not null default 0,
    cancelled boolean not null default false,
    created_at timestamptz not null default now(),
    started_at timestamptz,
    finished_at timestamptz,
    status text not null generated always as (
        case when cancelled then 'cancelled'
             when finished_at is not null then case when failed > 0 and done = 0 then 'failed' else 'done' end
             when started_at is not null then 'running'
             else 'queued' end
    ) stored
);
create index on jobs (model) where finished_at is null;

-- What a job has yet to do, or failed to. A step that succeeds is deleted.
create table job_steps (
    id bigint generated always as identity primary key,
    job_id bigint not null references jobs on delete cascade,
    cik bigint not null,
    -- 'list', an accession number to fetch, or the id of a filing to score.
    subject text not null,
    -- Tries that never ended, as their worker died.
    interruptions integer not null default 0,
    faults integer not null default 0,
    failed boolean not null default false,
    cause text,
    unique (job_id, cik, subject)
);
create index on job_steps (job_id, id) where cause is not null;

-- The companies whose list of filings has been read, as EDGAR described them then.
create table edgar_companies (
    cik bigint primary key,
    name text,
    tickers text[] not null,
    sic integer,
    listed_at timestamptz not null
);

create table listings (
    cik bigint not null references edgar_companies,
    accession text not null,
    form text not null,
    filed date not null,
    period_end date,
    primary_document text,
    -- All that EDGAR has of it was taken, so fetching it again would add nothing.
    fetched boolean not null default false,
    failed boolean not null default false,
    primary key (cik, accession)
);
create index on listings (accession);

-- One row: when any process may next send a request to EDGAR.
create table edgar_pace (
    next_request timestamptz not null
);
insert into edgar_pace values (now());
