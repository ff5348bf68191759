//! Holds each device's operations, and their gradients, to a definition in Candle's own differentiable ones.

use candle_core::{D, DType, Device, Result, Tensor, Var};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{Batch, Ops, ops_for};
use crate::encoder::gpu;

type RowsOfSequence<'a> = dyn Fn(&Tensor) -> Result<Tensor> + 'a;

fn devices() -> Vec<Device> {
    [Device::Cpu].into_iter().chain(cfg!(feature = "cuda").then(|| gpu::device().unwrap().clone())).collect()
}

fn random(rng: &mut ChaCha8Rng, shape: &[usize]) -> Tensor {
    let values: Vec<f32> = (0..shape.iter().product()).map(|_| rng.random_range(-2.0..2.0)).collect();
    Tensor::from_vec(values, shape, &Device::Cpu).unwrap()
}

fn home(tensor: &Tensor) -> Tensor {
    tensor.to_dtype(DType::F32).unwrap().to_device(&Device::Cpu).unwrap()
}

fn batch(lengths: &[usize]) -> Batch {
    let mut batch = Batch::default();
    lengths.iter().for_each(|&length| batch.push(vec![0; length]));
    batch
}

/// Checks the result, and the gradient of a random weighting of it with respect to each input.
fn assert_agree(
    device: &Device,
    (activations, parameters): (&[&[usize]], &[&[usize]]),
    op: impl Fn(&dyn Ops, &[Tensor]) -> Result<Tensor>,
    definition: impl Fn(&[Tensor]) -> Result<Tensor>,
) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let shapes = [activations, parameters].concat();
    let vars: Vec<_> = shapes.iter().map(|shape| Var::from_tensor(&random(&mut rng, shape)).unwrap()).collect();
    let inputs: Vec<_> = vars.iter().map(|var| var.as_tensor().clone()).collect();
    let (dtype, tolerance) = if device.is_cpu() { (DType::F32, 1e-4) } else { (DType::BF16, 0.02) };
    let mut placed: Vec<_> = inputs.iter().map(|input| input.to_device(device).unwrap()).collect();
    placed[..activations.len()].iter_mut().for_each(|input| *input = input.to_dtype(dtype).unwrap());

    let results = [home(&op(ops_for(&placed[0]), &placed).unwrap()), definition(&inputs).unwrap()];
    let weighting = random(&mut rng, results[0].dims());
    let [given, defined] = results.map(|result| {
        let gradients = (&result * &weighting).unwrap().sum_all().unwrap().backward().unwrap();
        inputs.iter().map(|input| gradients.get(input).unwrap().clone()).chain([result]).collect::<Vec<_>>()
    });
    let largest = |tensor: &Tensor| tensor.abs().unwrap().max_all().unwrap().to_scalar::<f32>().unwrap();
    for (at, (given, defined)) in given.iter().zip(&defined).enumerate() {
        let gap = largest(&(given - defined).unwrap());
        assert!(
            gap <= tolerance * largest(defined).max(1.0),
            "tensor {at} of {shapes:?} is off by {gap} on {device:?}"
        );
    }
}

#[test]
fn row_by_row_operations_agree_with_their_definitions() {
    for device in &devices() {
        let odd = device.is_cpu().then_some((7, 26, 19));
        for (rows, width, outputs) in [(1, 8, 8), (33, 384, 24), (700, 1024, 40)].into_iter().chain(odd) {
            let input: &[&[usize]] = &[&[rows, width]];
            assert_agree(
                device,
                (input, &[&[outputs, width], &[outputs]]),
                |ops, x| ops.linear(&x[0], &x[1], &x[2]),
                |x| x[0].matmul(&x[1].t()?)?.broadcast_add(&x[2]),
            );
            assert_agree(
                device,
                (input, &[&[width], &[width]]),
                |ops, x| ops.layer_norm(&x[0], &x[1], &x[2], 1e-12),
                |x| candle_nn::ops::layer_norm_slow(&x[0], &x[1], &x[2], 1e-12),
            );
            assert_agree(device, (input, &[]), |ops, x| ops.gelu(&x[0]), |x| x[0].gelu_erf());
        }
    }
}

#[test]
fn attention_and_sums_agree_for_any_head_size_and_length() {
    let batch = batch(&[1, 3, 16, 17, 53, 140]);
    let each_sequence = |op: &dyn Fn(&RowsOfSequence) -> Result<Tensor>| {
        let results = batch.spans.iter().map(|span| op(&|all| all.narrow(0, span.start, span.len())));
        Tensor::cat(&results.collect::<Result<Vec<_>>>()?, 0)
    };
    for device in &devices() {
        let odd = [(1, 8), (3, 26)].into_iter().filter(|_| device.is_cpu());
        for (heads, size) in [(3, 16), (12, 32), (2, 64)].into_iter().chain(odd) {
            let shape = &[batch.tokens(), heads * size][..];
            let attention = |x: &[Tensor]| {
                each_sequence(&|rows| {
                    let by_head = |all| rows(all)?.reshape(((), heads, size))?.transpose(0, 1)?.contiguous();
                    let scores = (by_head(&x[0])?.matmul(&by_head(&x[1])?.t()?)? / (size as f64).sqrt())?;
                    let weights = candle_nn::ops::softmax(&scores, D::Minus1)?;
                    weights.matmul(&by_head(&x[2])?)?.transpose(0, 1)?.flatten_from(1)
                })
            };
            let op = |ops: &dyn Ops, x: &[Tensor]| ops.attention([&x[0], &x[1], &x[2]], heads, &batch);
            assert_agree(device, (&[shape; 3], &[]), op, attention);
            let sums = |x: &[Tensor]| each_sequence(&|rows| rows(&x[0])?.sum_keepdim(0));
            assert_agree(device, (&[shape], &[]), |ops, x| ops.sequence_sums(&x[0], &batch), sums);
        }
    }
}

#[test]
fn dropout_zeroes_its_share_and_the_same_places_of_the_gradient() {
    for device in &devices() {
        let dtype = if device.is_cpu() { DType::F32 } else { DType::BF16 };
        let ones = Var::ones((100, 400), dtype, device).unwrap();
        let dropped = |seed| super::dropout(&ones, 0.2, seed).unwrap();
        let values = |tensor: &Tensor| home(tensor).flatten_all().unwrap().to_vec1::<f32>().unwrap();
        let mask = values(&dropped(1));
        assert!(mask.iter().all(|value| [0.0, 1.25].contains(value)));
        assert!((7700..8300).contains(&mask.iter().filter(|&&value| value == 0.0).count()));
        assert_eq!(values(dropped(1).sum_all().unwrap().backward().unwrap().get(&ones).unwrap()), mask);
        assert_ne!(values(&dropped(2)), mask);
    }
}
