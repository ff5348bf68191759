//! BERT's operations on the GPU, each with its gradient.

use candle_core::backend::BackendStorage;
use candle_core::{CpuStorage, CudaStorage, CustomOp3, DType, Device, Layout, Result, Shape, Tensor, bail};

use super::driver::{allocate, launch};
use super::{Launch, blank};
use crate::encoder::Batch;
use crate::encoder::plain::Ops;

/// The values that a thread moves at a time, and those of a head that it holds.
const RUN: usize = 8;
const HEAD_PART: usize = 16;

pub struct Gpu;

impl Ops for Gpu {
    fn linear(&self, input: &Tensor, weight: &Tensor, bias: &Tensor) -> Result<Tensor> {
        let half = weight.detach().to_dtype(DType::BF16)?;
        let product = input.detach().matmul(&half.t()?)?;
        let output =
            result_of([input, weight, bias], product.shape(), DType::BF16, move |[input, ..], _, gradient| {
                let of_weight = gradient.t()?.matmul(input)?.to_dtype(DType::F32)?;
                Ok(vec![gradient.matmul(&half)?, of_weight, column_sums(gradient)?])
            })?;
        each_run("add_bias", &[&product, bias, &output], &[row_runs(&product)?], &[])?;
        Ok(output)
    }

    fn layer_norm(&self, input: &Tensor, weight: &Tensor, bias: &Tensor, epsilon: f32) -> Result<Tensor> {
        let input = &input.to_dtype(DType::BF16)?;
        let integers = [input.dim(0)?, row_runs(input)?];
        let each_row = move |kernel, tensors: &[&Tensor]| {
            launch(Launch { kernel, threads: [32 * integers[0], 1], tensors, integers: &integers, reals: &[epsilon] })
        };
        let backward = move |[input, weight, _]: [&Tensor; 3], _: &Tensor, gradient: &Tensor| {
            let (of_input, weight_terms) = (like(input)?, like(input)?);
            each_row("layer_norm_gradient", &[input, weight, gradient, &of_input, &weight_terms])?;
            Ok(vec![of_input, column_sums(&weight_terms)?, column_sums(gradient)?])
        };
        let output = result_of([input, weight, bias], input.shape(), DType::BF16, backward)?;
        each_row("layer_norm", &[input, weight, bias, &output])?;
        Ok(output)
    }

    fn gelu(&self, input: &Tensor) -> Result<Tensor> {
        let output = result_of([input; 3], input.shape(), DType::BF16, |[input, ..], _, gradient| {
            let of_input = like(input)?;
            each_run("gelu_gradient", &[input, gradient, &of_input], &[], &[])?;
            Ok(vec![of_input])
        })?;
        each_run("gelu", &[input, &output], &[], &[])?;
        Ok(output)
    }

    fn dropout(&self, input: &Tensor, rate: f32, seed: u64) -> Result<Tensor> {
        let mask =
            move |from: &Tensor, to: Tensor| each_run("dropout", &[from, &to], &[seed as usize], &[rate]).map(|()| to);
        let backward = move |_: [&Tensor; 3], _: &Tensor, gradient: &Tensor| Ok(vec![mask(gradient, like(gradient)?)?]);
        mask(input, result_of([input; 3], input.shape(), DType::BF16, backward)?)
    }

    fn attention(&self, qkv @ [query, key, value]: [&Tensor; 3], heads: usize, batch: &Batch) -> Result<Tensor> {
        let (tokens, lanes) = (batch.tokens(), query.dim(1)? / heads / HEAD_PART);
        let each_head = move |kernel, tensors: &[&Tensor]| {
            launch(Launch { kernel, threads: [tokens * lanes, heads], tensors, integers: &[tokens, lanes], reals: &[] })
        };
        let spans = batch.spans_of_tokens(query.device())?;
        let log_totals = blank((tokens, heads), DType::F32, query.device())?;
        let kept = (spans.clone(), log_totals.clone());
        let context = result_of(qkv, query.shape(), DType::BF16, move |[q, k, v], context, gradient| {
            let (spans, log_totals) = &kept;
            let (expected, of_q, of_k, of_v) = (like(log_totals)?, like(q)?, like(k)?, like(v)?);
            each_head("query_gradient", &[q, k, v, spans, log_totals, context, gradient, &expected, &of_q])?;
            each_head("key_and_value_gradients", &[q, k, v, spans, log_totals, gradient, &expected, &of_k, &of_v])?;
            Ok(vec![of_q, of_k, of_v])
        })?;
        each_head("attention", &[query, key, value, &spans, &context, &log_totals])?;
        Ok(context)
    }

    fn sequence_sums(&self, input: &Tensor, batch: &Batch) -> Result<Tensor> {
        let (device, owners) = (input.device(), batch.owners().collect::<Vec<_>>());
        let shape = (batch.spans.len(), input.dim(1)?).into();
        let sums = result_of([input; 3], &shape, DType::F32, move |_, _, gradient| {
            Ok(vec![gradient.to_dtype(DType::BF16)?.index_select(&Tensor::new(&owners[..], gradient.device())?, 0)?])
        })?;
        let (spans, starts) = (batch.spans_of_tokens(device)?, Tensor::from_iter(batch.starts(), device)?);
        each_run("sequence_sums", &[input, &spans, &starts, &sums], &[row_runs(input)?], &[])?;
        sums.to_device(&Device::Cpu)
    }
}

/// With a thread for each run of the last tensor, and their number as the first integer.
fn each_run(kernel: &'static str, tensors: &[&Tensor], integers: &[usize], reals: &[f32]) -> Result<()> {
    let runs = tensors[tensors.len() - 1].elem_count() / RUN;
    launch(Launch { kernel, threads: [runs, 1], tensors, integers: &[&[runs], integers].concat(), reals })
}

fn column_sums(input: &Tensor) -> Result<Tensor> {
    let (sums, runs) = (blank(input.dim(1)?, DType::F32, input.device())?, row_runs(input)?);
    let (tensors, integers) = (&[input, &sums], &[input.dim(0)?, runs]);
    launch(Launch { kernel: "column_sums", threads: [256 * runs, 1], tensors, integers, reals: &[] })?;
    Ok(sums)
}

fn row_runs(input: &Tensor) -> Result<usize> {
    match input.dim(1)? {
        width if width.is_multiple_of(RUN) => Ok(width / RUN),
        width => bail!("on a GPU, a layer cannot be {width} wide"),
    }
}

fn like(tensor: &Tensor) -> Result<Tensor> {
    blank(tensor.shape(), tensor.dtype(), tensor.device())
}

/// A tensor for a kernel to fill, which Candle's graph takes for a function of `inputs`. From the inputs, the result and
/// its gradient, `backward` gives the gradients of as many inputs as are distinct.
fn result_of(
    [a, b, c]: [&Tensor; 3],
    shape: &Shape,
    dtype: DType,
    backward: impl Fn([&Tensor; 3], &Tensor, &Tensor) -> Result<Vec<Tensor>> + Send + Sync + 'static,
) -> Result<Tensor> {
    a.apply_op3(b, c, Node { shape: shape.clone(), dtype, backward })
}

struct Node<F> {
    shape: Shape,
    dtype: DType,
    backward: F,
}

impl<F: Fn([&Tensor; 3], &Tensor, &Tensor) -> Result<Vec<Tensor>>> CustomOp3 for Node<F> {
    fn name(&self) -> &'static str {
        "gpu"
    }

    fn cpu_fwd(
        &self,
        _: &CpuStorage,
        _: &Layout,
        _: &CpuStorage,
        _: &Layout,
        _: &CpuStorage,
        _: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        bail!("the tensor is not on the GPU")
    }

    fn cuda_fwd(
        &self,
        first: &CudaStorage,
        _: &Layout,
        _: &CudaStorage,
        _: &Layout,
        _: &CudaStorage,
        _: &Layout,
    ) -> Result<(CudaStorage, Shape)> {
        Ok((allocate(&self.shape, self.dtype, first.device())?, self.shape.clone()))
    }

    fn bwd(
        &self,
        a: &Tensor,
        b: &Tensor,
        c: &Tensor,
        result: &Tensor,
        gradient: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>, Option<Tensor>)> {
        let inputs = [a, b, c].map(Tensor::detach);
        let mut gradients = (self.backward)(inputs.each_ref(), result, &gradient.contiguous()?)?.into_iter();
        Ok((gradients.next(), gradients.next(), gradients.next()))
    }
}
