-- Null under `paper`, and where a model without themes did the scoring.
alter table disclosures add theme text;
