-- Copies the original filings, whose ids run from 1, and gives every filing a company and a year by its id.
set local session_replication_role = replica;
set local maintenance_work_mem = '1GB';

create temporary table copies on commit drop as
select n + 1 as id, n % originals + 1 as original, n / 8 + 1 as cik, 2009 + n / 8 % 9 + n % 8 as fiscal_year
from cast(current_setting('made_up.originals') as int) originals,
     generate_series(0, current_setting('made_up.filings')::int - 1) n;

insert into filings (id, document, form, period_end, filed, stated, supplied, reader, has_annual_report,
                     refers_to_annual_report, sentences, words, text_digest, file_digest, text)
overriding system value
select c.id, document, form, period_end, filed, stated, supplied, reader, has_annual_report,
       refers_to_annual_report, sentences, words, text_digest, file_digest, text
from copies c join filings f on f.id = original where c.id <> original order by c.id;

update filings f
set period_end = make_date(fiscal_year, 12, 31), filed = make_date(fiscal_year + 1, 3, 1),
    accession = format('%s-%s-000001', lpad(cik::text, 10, '0'), (fiscal_year + 1) % 100),
    public_float = round(exp(15 + cik * 7919 % 1000 / 100.0 + fiscal_year % 3 / 10.0))
from copies c where c.id = f.id;

delete from registrants;
insert into registrants
select id, cik, 0, format('Example %s Corp.', cik), array['T' || cik], 100 + cik * 37 % 440 * 20 from copies;

insert into scorings
select id, method, model, counts, scores, serial, counting, measurements, figure_sources
from copies join scorings on filing_id = original where id <> original;

-- Copying the search vectors saves parsing each sentence again. This database is only ever read.
alter table disclosures alter words drop expression;
drop index disclosure_words;
insert into disclosures
select d.* from (select id, original from copies where id <> original order by id) c,
lateral (select id, index, score, method, item, class, pillar, kind, goals, text, label, page, words, theme
         from disclosures where filing_id = original order by index) d;
create index disclosure_words on disclosures using gin (words);

update revision set number = number + 1;
insert into companies select distinct cik::text, number from copies, revision
on conflict (id) do update set revision = excluded.revision;
