use std::sync::Mutex;
use std::sync::mpsc;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, join_all};
use tokio::sync::oneshot;

use super::pool::Work;
use super::*;
use crate::cancellation;
use crate::encoder::Precision;
use crate::method::{Candidate, Method, MethodInfo, Score, Screened};

/// Gives a number as its own score, drops negative ones, and notes each batch. Four sentences fill a batch.
struct Numbers {
    info: MethodInfo,
    batches: Mutex<Vec<Vec<f32>>>,
}

fn score_of(score: f32) -> Score {
    Score { score, ..Score::default() }
}

impl Method for Numbers {
    fn info(&self) -> &MethodInfo {
        &self.info
    }

    fn screen(&self, sentence: &str) -> Result<Screened> {
        let number: f32 = sentence.parse()?;
        let candidate = Candidate { text: sentence.into(), tokens: vec![0; self.info().precision.batch_tokens() / 4] };
        Ok(if number < 0.0 { Screened::Dropped(score_of(number)) } else { Screened::Passed(candidate) })
    }

    fn score(&self, batch: &[Candidate]) -> Result<Vec<Score>> {
        let numbers: Vec<f32> = batch.iter().map(|candidate| candidate.text.parse().unwrap()).collect();
        assert!(!numbers.iter().any(|number| number.is_nan()));
        self.batches.lock().unwrap().push(numbers.clone());
        Ok(numbers.into_iter().map(score_of).collect())
    }
}

struct Fixture {
    pool: Pool,
    method: Arc<Numbers>,
}

impl Fixture {
    fn new(threads: usize) -> Self {
        let info = MethodInfo {
            method: MethodName::Standard,
            model: String::new(),
            encoder: String::new(),
            precision: Precision::F32,
            classifier: None,
            deviations: Vec::new(),
            tagger: None,
        };
        let method = Arc::new(Numbers { info, batches: Mutex::default() });
        Self { pool: Pool::start(threads).unwrap(), method }
    }

    /// Keeps a thread busy until the result is dropped, so that work queues up.
    fn hold(&self) -> mpsc::Sender<()> {
        let (release, released) = mpsc::channel();
        self.pool.submit(Priority::Request, Work::Task(Box::new(move || _ = released.recv())));
        release
    }

    /// Queues the sentences at once, not when the result is first awaited.
    fn submit(&self, sentences: &str, priority: Priority) -> BoxFuture<'_, Result<Vec<f32>>> {
        let scores = self.pool.score(self.method.clone(), sentences.split(' ').map(String::from).collect(), priority);
        let mut numbers = scores.map(|scores| Ok(scores?.iter().map(|score| score.score).collect())).boxed();
        (&mut numbers).now_or_never().map_or(numbers, |done| std::future::ready(done).boxed())
    }

    fn batches(&self) -> Vec<Vec<f32>> {
        self.method.batches.lock().unwrap().clone()
    }
}

#[tokio::test]
async fn callers_share_a_batch_and_requests_go_ahead_of_bulk_work() {
    let engine = Fixture::new(1);
    let held = engine.hold();
    let calls = [("1 2 3 4 5", Priority::Bulk), ("6 -1", Priority::Request), ("7 8", Priority::Request)];
    let calls = calls.map(|(sentences, priority)| engine.submit(sentences, priority));
    drop(held);
    let answers: Vec<_> = join_all(calls).await.into_iter().map(Result::unwrap).collect();
    assert_eq!(answers, [vec![1., 2., 3., 4., 5.], vec![6., -1.], vec![7., 8.]]);
    assert_eq!(engine.batches(), [vec![6., 7., 8.], vec![1., 2., 3., 4.], vec![5.]]);
}

#[tokio::test]
async fn endless_requests_do_not_stop_bulk_work() {
    let engine = Fixture::new(1);
    let held = engine.hold();
    let calls = [engine.submit(&["1"; 400].join(" "), Priority::Request), engine.submit("2", Priority::Bulk)];
    drop(held);
    join_all(calls).await;
    assert!(engine.batches()[10..20].contains(&vec![2.0]));
}

#[tokio::test]
async fn a_long_request_does_not_hold_up_a_short_one() {
    let engine = Fixture::new(1);
    let held = engine.hold();
    let calls = [engine.submit(&["1"; 40].join(" "), Priority::Request), engine.submit("2", Priority::Request)];
    drop(held);
    join_all(calls).await;
    assert!(engine.batches()[1].contains(&2.0));
}

#[tokio::test]
async fn a_caller_who_leaves_costs_nothing_more() {
    let engine = Fixture::new(1);
    let held = engine.hold();
    drop(engine.submit("1 2 3", Priority::Request));
    drop(held);
    engine.submit("4", Priority::Bulk).await.unwrap();
    assert_eq!(engine.batches(), [[4.]]);
}

#[tokio::test]
async fn a_task_stops_when_its_caller_leaves_and_frees_the_thread() {
    let engine = Engine::start(&Settings { threads: NonZero::new(1), ..Settings::default() }, &[]).unwrap();
    let (started, has_started) = oneshot::channel();
    let endless = engine.run::<()>(Priority::Request, || {
        started.send(()).unwrap();
        loop {
            cancellation::checkpoint();
        }
    });
    tokio::select! {
        _ = endless => unreachable!(),
        _ = has_started => {}
    }
    assert_eq!(engine.run(Priority::Bulk, || 7).await.unwrap(), 7);
}

#[tokio::test]
async fn an_error_or_a_panic_reaches_its_caller_and_the_thread_lives_on() {
    let engine = Fixture::new(1);
    assert!(engine.submit("1 x", Priority::Request).await.is_err());
    assert!(engine.submit("NaN", Priority::Request).await.is_err());
    assert_eq!(engine.submit("2", Priority::Request).await.unwrap(), [2.]);
}

#[tokio::test]
async fn many_callers_on_many_threads_each_get_their_own_scores_in_order() {
    let engine = Fixture::new(8);
    let expected: Vec<Vec<f32>> =
        (1..60).map(|caller| (0..caller * 7).map(|at| (at * caller % 101 - 30) as f32).collect()).collect();
    let text = |numbers: &Vec<f32>| numbers.iter().map(f32::to_string).collect::<Vec<_>>().join(" ");
    let answers = join_all(expected.iter().map(|numbers| engine.submit(&text(numbers), Priority::Bulk))).await;
    assert_eq!(answers.into_iter().map(Result::unwrap).collect::<Vec<_>>(), expected);
}
