-- How each of EDGAR's two sites has answered each sender of requests.
create table edgar_standing (
    -- A digest of the User-Agent and any mirror's address.
    sender bytea not null,
    site text not null,
    was_served boolean not null default false,
    -- Since it was last served.
    pauses integer not null default 0,
    paused_until timestamptz,
    pause_reason text,
    -- False if the User-Agent may be the cause, so that a corrected one need not wait.
    pauses_all boolean not null default false,
    primary key (sender, site)
);

-- An error page in place of a full submission used to count as all that EDGAR has.
update listings set fetched = false
from filings
where filings.accession = listings.accession and refers_to_annual_report and not has_annual_report;

-- Companies that the user has joined. A successor is never a predecessor too: a chain is stored by its last link.
create table predecessors (
    company text primary key,
    successor text not null
);
create index on predecessors (successor);

-- What a job has to tell that is no failure.
alter table jobs add notes text[] not null default '{}';
