//! Original files, and what is derived again from them.

use futures_util::StreamExt;
use sdglens::analytics::{Analysis, Panels};
use sdglens::domain::MethodName;
use sdglens::export::{Dataset, Export, FileFormat};
use sdglens::store::Scoring;
use serde_json::json;

use crate::harness::{
    CLIMATE, Edgar, Filing, PLAIN, Sandbox, Seeder, Server, WATER, block_on, disclosure, eventually, model, pluck,
};

/// As after an upgrade to a better reader.
fn age(sandbox: &Sandbox) {
    sandbox.sql(
        "with aged as (update filings set reader = 0), next as (update revision set number = number + 1 returning number)
         update companies set revision = number from next returning id",
    );
}

#[test]
fn the_original_comes_back_as_a_download_unless_the_user_opted_out() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    let [first, second, third] = [2020, 2021, 2022].map(|year| Filing::new(5, &format!("{year}-12-31")).long("jars"));
    let file = first.html().replace("<body>", "<body><script>alert('é')</script>");
    let reply = server.get(&format!("{}/original", server.upload("cik=5", &file)));
    let headers = ["content-type", "content-disposition", "content-security-policy", "x-content-type-options"];
    assert_eq!(
        headers.map(|name| reply.headers[name].to_str().unwrap()),
        ["application/octet-stream", "attachment; filename=\"filing-1.htm\"", "sandbox; default-src 'none'", "nosniff"]
    );
    assert_eq!(reply.text, file);
    assert_eq!(sandbox.sql("select (length(file) < size / 2)::text from originals"), ["true"]);

    server.upload("original=false", second.submission());
    sandbox.write("third.txt", third.submission());
    sandbox.ok(&["import", "third.txt", "--no-originals"]);
    assert_eq!(pluck(&server.json("/companies/5/filings")["items"], "/has_original"), json!([false, false, true]));
    server.get("/filings/3/original").assert_type(404, "no-original");
    assert!(sandbox.ok(&["import", "third.txt"]).starts_with("0 new, 1 updated"));
    assert_eq!(server.get("/filings/3/original").text, third.submission());
}

#[test]
fn a_better_reader_reads_stored_filings_again_and_keeps_their_corrections() {
    let (sandbox, filing) = (Sandbox::new(), Filing::new(5, "2020-12-31").saying(&[PLAIN, CLIMATE, WATER]));
    // Its stored text has only the first sentence, as if the reader had lost the rest.
    let seeder = Seeder::new(&sandbox);
    seeder.add_scored(&filing, model(MethodName::Paper, "other"), vec![disclosure("1", &[13], "")]);
    age(&sandbox);
    sandbox.serve().patch("/filings/1", json!({"period_end": "2019-12-31"})).json();

    let server = Server::start(sandbox.command(&["serve", "--load", "standard"]).env_remove("SDGLENS_NO_RESCORE"));
    eventually(|| server.json("/companies/5/trend")["years"][0]["disclosures"] == 2);
    assert_eq!(pluck(&server.json("/companies/5/trend")["years"], "/year"), json!([2019]));
    assert_eq!(server.get("/filings/1/original").text, filing.html());
    let waiting = server.json("/jobs?status=queued");
    assert_eq!(pluck(&waiting["items"], "/model"), json!(["other"]));
    assert_eq!(server.json("/companies/5/trend?method=paper")["pending"], 1);
}

#[test]
fn two_readers_are_never_compared_and_a_sync_fetches_what_has_no_original() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    let filings = Filing::series(5, 2005..=2007);
    let server = sandbox.serve().loaded();
    edgar.publish(5, &filings[..1]);
    edgar.run(&sandbox, &["sync", "5"]).ok();
    edgar.publish(5, &filings[..2]);
    edgar.run(&sandbox, &["sync", "5", "--no-originals"]).ok();
    age(&sandbox);
    assert_eq!(server.json("/companies/5/changes")["against"]["year"], 2005);

    server.upload("", filings[2].submission());
    let changes = server.json("/companies/5/changes");
    assert_eq!(
        (&changes["readers_differ"], &changes["against"], &changes["items"]),
        (&json!(true), &json!(null), &json!([]))
    );
    assert_eq!(pluck(&server.json("/companies/5/targets")["left_out"], "/year"), json!([2005, 2006]));

    edgar.publish(5, &filings);
    edgar.take_paths();
    assert_eq!(edgar.run(&sandbox, &["sync", "5"]).ok(), "3 listed, 2 already stored, 1 to fetch\n2 done, 0 failed\n");
    assert_eq!(edgar.take_paths(), [Edgar::list_path(5), Edgar::primary_path(5, &filings[1])]);
    assert_eq!(server.json("/companies/5/changes")["summary"]["unchanged"], 1);
    assert_eq!(pluck(&server.json("/companies/5/targets")["years"], "/year"), json!([2005, 2006, 2007]));
}

#[test]
fn counts_of_older_rules_are_derived_again_from_the_scores() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    server.upload("", Filing::new(5, "2020-12-31").submission());
    assert_eq!(sandbox.ok(&["score"]), "0 scored, 0 failed\n");
    sandbox.sql("with lost as (delete from disclosures) update scorings set counting = 0 returning ''");
    assert_eq!(sandbox.ok(&["score"]), "1 scored, 0 failed\n");
    assert_eq!(sandbox.sql("select text from disclosures"), [CLIMATE]);
}

#[test]
fn an_export_during_rescoring_names_the_model_of_each_row() {
    let sandbox = Sandbox::new();
    let seeder = Seeder::new(&sandbox);
    let (id, store) = (seeder.add(&Filing::new(5, "2020-12-31"), 1), &seeder.0);
    let file = block_on(async {
        let panel = Panels::new(store.clone()).current().await.unwrap();
        let analysis =
            Analysis::new(panel, Default::default(), Default::default(), Default::default(), None, None).unwrap();
        let export = Export::new(analysis, Dataset::Disclosures.into(), FileFormat::Csv).unwrap();

        let stored = store.text(id, MethodName::Standard).await.unwrap().unwrap();
        let scores = [6, 7].map(|goal| disclosure("1", &[goal], "action").1);
        let scoring =
            Scoring::new(model(MethodName::Standard, "newer"), &stored.text.unpack().unwrap(), &scores, Vec::new())
                .unwrap();
        assert!(store.save_scoring(id, &stored.digest, &scoring).await.unwrap());
        export.stream(store.clone()).unwrap().map(|piece| piece.unwrap().0).concat().await
    });
    let file = String::from_utf8(file).unwrap();
    assert_eq!((file.matches(",newer,").count(), file.matches("seeded").count()), (2, 0), "{file}");
}

#[test]
fn sentences_are_never_quoted_from_another_scoring_than_the_one_counted() {
    let sandbox = Sandbox::new();
    let seeder = Seeder::new(&sandbox);
    Filing::series(5, 2020..=2021).iter().for_each(|filing| _ = seeder.add(filing, 1));
    let server = sandbox.serve();
    let paths = ["/disclosures", "/companies/5/map", "/companies/5/changes", "/companies/5/targets"];
    // The first round stores the company's history, which is a write too.
    paths.repeat(2).iter().for_each(|path| _ = server.json(path));
    // With no new revision, each try meets what a write just after its start would leave.
    sandbox.sql("update scorings set serial = serial + 100 returning ''");
    paths.iter().for_each(|path| server.get(path).assert_type(503, "changed"));
}
