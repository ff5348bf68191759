-- One row, raised by each write as its last step, so that numbers rise in the order of commits.
create table revision (
    number bigint not null
);
insert into revision values (0);

-- A company's name, tickers and industry come from its latest filings, in `registrants`.
create table companies (
    cik bigint primary key,
    -- When anything about its filings last changed. Readers reload only the companies that are newer than their copy.
    revision bigint not null
);
create index on companies (revision);

create table filings (
    id bigint generated always as identity primary key,
    accession text unique,
    form text not null,
    period_end date not null,
    filed date,
    public_float double precision,
    -- The columns above, and `registrants`, follow from these two: what the filing's files state, and what a
    -- manifest, flags or a folder said. Kept apart, the former wins whichever came first.
    stated jsonb not null,
    supplied jsonb not null,
    extractor smallint not null,
    has_annual_report boolean not null,
    refers_to_annual_report boolean not null,
    sentences integer not null,
    words integer not null,
    text_digest bytea not null,
    -- Tells an amendment from others when a newer extractor gives it another text.
    file_digest bytea not null,
    -- All sentences, packed by src/store/packed.rs.
    text bytea not null
);
alter table filings alter text set storage external;

create table registrants (
    filing_id bigint not null references filings on delete cascade,
    cik bigint not null references companies deferrable initially deferred,
    -- 0 for the first registrant, under which a joint filing counts in totals.
    position smallint not null,
    name text,
    tickers text[] not null,
    sic integer,
    primary key (filing_id, cik)
);
create index on registrants (cik);

create table models (
    model text primary key,
    info jsonb not null
);

-- A filing has one scoring a method; a newer model's replaces it.
create table scorings (
    filing_id bigint not null references filings on delete cascade,
    method text not null,
    model text not null references models,
    -- Disclosures by Item, class, kind and goals together: all that aggregates read.
    counts bytea not null,
    -- The result for every sentence.
    scores bytea not null,
    primary key (filing_id, method)
);
alter table scorings alter scores set storage external;

create table disclosures (
    filing_id bigint not null,
    index integer not null,
    score real not null,
    method text not null,
    item text,
    class text not null,
    pillar text not null,
    kind text,
    -- The most central first.
    goals smallint[] not null,
    text text not null,
    primary key (filing_id, method, index),
    foreign key (filing_id, method) references scorings on delete cascade
);
