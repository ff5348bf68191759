use candle_core::{DType, Device, Tensor};
use candle_transformers::models::bert;
use sdglens::encoder::{Checkpoint, Encoder, Pooling, Precision};

use crate::fixtures::{SENTENCES, largest_gap, minilm, tiny_bert};

fn encode(checkpoint: Checkpoint, precision: Precision, texts: &[&str]) -> Tensor {
    Encoder::new(checkpoint, Pooling::Mean, 128, precision).unwrap().encode_texts(texts.iter().copied()).unwrap()
}

fn cosines(a: &Tensor, b: &Tensor) -> Tensor {
    let unit = |rows: &Tensor| rows.broadcast_div(&rows.sqr()?.sum_keepdim(1)?.sqrt()?);
    unit(a).unwrap().matmul(&unit(b).unwrap().t().unwrap()).unwrap()
}

#[test]
fn the_plain_pass_agrees_with_candle_transformers() {
    let checkpoint = minilm();
    let config =
        bert::Config { hidden_size: 384, num_hidden_layers: 6, intermediate_size: 1536, ..bert::Config::default() };
    let tensors = checkpoint.weights.0.clone().into_iter().collect();
    let reference =
        bert::BertModel::load(candle_nn::VarBuilder::from_tensors(tensors, DType::F32, &Device::Cpu), &config).unwrap();
    let expected = SENTENCES.map(|text| {
        let tokens = checkpoint.tokenizer.tokenize(text).unwrap();
        let ids =
            Tensor::from_iter(checkpoint.tokenizer.framed(&tokens, 128), &Device::Cpu).unwrap().unsqueeze(0).unwrap();
        reference.forward(&ids, &ids.zeros_like().unwrap(), None).unwrap().mean(1).unwrap()
    });
    let gap = largest_gap(&encode(checkpoint, Precision::F32, &SENTENCES), &Tensor::cat(&expected, 0).unwrap());
    assert!(gap < 1e-4, "{gap}");
}

#[test]
fn the_tuned_pass_keeps_the_cosines_of_the_plain_one() {
    let [tuned, plain] = [Precision::Int8, Precision::F32].map(|precision| encode(minilm(), precision, &SENTENCES));
    let gap = largest_gap(&cosines(&tuned, &plain), &cosines(&plain, &plain));
    // Without VNNI, x86 has only 7 bits for a weight.
    #[cfg(target_arch = "x86_64")]
    let limit = if is_x86_feature_detected!("avx512vnni") { 0.02 } else { 0.04 };
    #[cfg(not(target_arch = "x86_64"))]
    let limit = 0.02;
    assert!(gap > 0.0 && gap < limit, "{gap}");
}

#[test]
fn the_tuned_pass_takes_a_bert_of_any_size() {
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = tiny_bert(folder.path());
    let texts = ["we cut carbon .", "", &"we raised water prices . ".repeat(20)];
    let [tuned, plain] =
        [Precision::Int8, Precision::F32].map(|precision| encode(checkpoint.clone(), precision, &texts));
    assert!(largest_gap(&tuned, &plain) < 0.08, "{}", largest_gap(&tuned, &plain));
}

#[test]
fn no_bit_of_a_vector_depends_on_its_batch() {
    for precision in [Precision::Int8, Precision::F32] {
        let encoder = Encoder::new(minilm(), Pooling::Pooler, 128, precision).unwrap();
        let rows = |texts: Vec<&str>| encoder.encode_texts(texts).unwrap().to_vec2::<f32>().unwrap();
        let alone = SENTENCES.map(|text| rows(vec![text]).remove(0));
        let order: Vec<_> = (0..60).map(|at| at * 5 % SENTENCES.len()).collect();
        let together = rows(order.iter().map(|&at| SENTENCES[at]).collect());
        assert!(order.iter().zip(together).all(|(&at, row)| row == alone[at]), "{precision}");
    }
}

#[test]
fn text_gets_the_ids_of_the_uncased_vocabulary_and_never_a_special_token() {
    let tokenizer = minilm().tokenizer;
    assert_eq!(tokenizer.tokenize("Héllo, WORLD!").unwrap(), [7592, 1010, 2088, 999]);
    assert_eq!(tokenizer.tokenize("[SEP]").unwrap(), [1031, 19802, 1033]);
    assert_eq!(tokenizer.framed(&[5, 6, 7], 4).collect::<Vec<_>>(), [101, 5, 6, 102]);
}

#[test]
fn bf16_keeps_the_cosines_of_f32_or_says_that_it_needs_a_gpu() {
    if cfg!(feature = "cuda") {
        let [half, plain] = [Precision::Bf16, Precision::F32].map(|precision| encode(minilm(), precision, &SENTENCES));
        assert!(largest_gap(&cosines(&half, &plain), &cosines(&plain, &plain)) < 0.02);
    } else {
        let error = Encoder::new(minilm(), Pooling::Mean, 128, Precision::Bf16).err().unwrap();
        assert!(error.to_string().contains("the feature `cuda`"), "{error}");
    }
}
