-- A company's id is its CIK's digits or, if it has none, a slug of its name.
alter table registrants drop constraint registrants_cik_fkey;
alter table companies alter cik type text;
alter table companies rename cik to id;
alter table registrants alter cik type text;
alter table registrants rename cik to company;
alter table registrants add foreign key (company) references companies deferrable initially deferred;
alter table market_values alter cik type text;
alter table market_values rename cik to company;
alter table job_steps alter cik type text;
alter table job_steps rename cik to company;

alter table filings rename extractor to reader;
alter table filings
    add document text not null default 'annual',
    add title text,
    alter form drop not null,
    add period_start date,
    -- A report may have only the year that the user gave it.
    alter period_end drop not null,
    add year integer,
    add check (period_end is not null or year is not null),
    -- What the user changed afterwards, which wins over `stated` and `supplied`.
    add corrected jsonb not null default '{}',
    -- Of the file that the text was read from. Null for those stored before this was.
    add format text;
alter table filings alter document drop default;
-- Text that named no form used to be taken for a 10-K, and stays one.
update filings set supplied = supplied || '{"document": "annual"}' where stated ->> 'form' is null;
create index on filings (file_digest);
create index on filings (text_digest);

-- The file that a filing's text was read from, compressed with zstd.
create table originals (
    filing_id bigint primary key references filings on delete cascade,
    size bigint not null,
    file bytea not null
);
alter table originals alter file set storage external;

create sequence scoring_serials;
alter table scorings
    -- New with each write, so that a reader can tell whether rows are of the scoring that it counted.
    add serial bigint not null default 0,
    -- The version of the rules that derived `counts` and the rows of `disclosures` from `scores`.
    add counting smallint not null default 1;
alter table scorings alter serial set default nextval('scoring_serials'), alter counting drop default;

alter table disclosures
    -- Null where it is "Item" and `item`.
    add label text,
    add page integer;
