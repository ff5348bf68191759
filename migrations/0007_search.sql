-- The text as the search parser should see it, character for character, so that highlights keep their places. What the
-- parser takes for a letter or a capital depends on the server's locale, so that is settled here: letters are small and
-- have no accents, and each sign is a space. A full stop stays only within a number or initials ("1.5", "u.s").
-- The cut keeps a tsvector within its megabyte.
create or replace function searchable(text) returns text immutable language sql
as $$
    select regexp_replace(
        lower(left(
            case when $1 !~ '[\u00b2-\u017f\u03bc\u2080-\u2089]' then $1 else translate($1,
                   'ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖÙÚÛÜÝàáâãäåçèéêëìíîïñòóôõöùúûüýÿĀāĂăĄąĆćĈĉĊċČčĎďĒēĔĕĖėĘęĚěĜĝĞğĠġĢģĤĥĨĩĪ'
                   'īĬĭĮįİĴĵĶķĹĺĻļĽľŃńŅņŇňŌōŎŏŐőŔŕŖŗŘřŚśŜŝŞşŠšŢţŤťŨũŪūŬŭŮůŰűŲųŴŵŶŷŸŹźŻżŽžØøŁłĐđıµμ²³₀₁₂₃₄₅₆₇₈₉',
                   'aaaaaaceeeeiiiinooooouuuuyaaaaaaceeeeiiiinooooouuuuyyaaaaaaccccccccddeeeeeeeeeegggggggghhiii'
                   'iiiiiijjkkllllllnnnnnnoooooorrrrrrssssssssttttuuuuuuuuuuuuwwyyyzzzzzzoollddiuu230123456789')
            end, 100000) collate "C"),
        '[^a-z0-9. \u0370-\u1fff\u3040-\ud7ff]|\.(?![0-9]|[a-z]\M)|(?<![0-9]|\m[a-z])\.', ' ', 'g')
$$;

-- A query from src/store/search: its operators, with %L in the place of each word.
drop function search_query(text);
create function search_query(outline text, words text[]) returns tsquery immutable strict language sql
as $$
    select to_tsquery('english', format(outline, variadic array(
        select searchable(word) from unnest(words) with ordinality as _(word, place) order by place)))
$$;

-- A stored column does not follow a change in its function.
alter table disclosures drop words;
alter table disclosures add words tsvector not null generated always as (to_tsvector('english', searchable(text))) stored;
create index disclosure_words on disclosures using gin (words);
