// BERT's steps between the matrix products, with their gradients. Activations are bf16, and all arithmetic is f32.
// Rows are a multiple of 8 wide, so that a thread moves 16 bytes at a time. Arguments come in the order that
// `launch` passes them: tensors, integers, reals.

typedef unsigned int u32;
#define KERNEL extern "C" __global__ void __launch_bounds__(256)
#define EACH(n) _Pragma("unroll") for (int i = 0; i < n; i++)
#define WARP 0xffffffffu

__device__ inline u32 thread_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

template <int N> struct Values {
  float at[N];

  __device__ float dot(const Values& other) const {
    float sum = 0;
    EACH(N) sum += at[i] * other.at[i];
    return sum;
  }

  __device__ void add(float factor, const Values& other) { EACH(N) at[i] += factor * other.at[i]; }

  __device__ void scale(float factor) { EACH(N) at[i] *= factor; }
};

// The `index`th run of N values.
template <int N> __device__ inline Values<N> load(const uint4* __restrict__ from, u32 index) {
  Values<N> values;
#pragma unroll
  for (int part = 0; part < N / 8; part++) {
    const uint4 bits = from[index * (N / 8) + part];
    const u32 pairs[4] = {bits.x, bits.y, bits.z, bits.w};
    EACH(4) {
      values.at[8 * part + 2 * i] = __uint_as_float(pairs[i] << 16);
      values.at[8 * part + 2 * i + 1] = __uint_as_float(pairs[i] & 0xffff0000u);
    }
  }
  return values;
}

template <int N> __device__ inline void store(uint4* to, u32 index, const Values<N>& values) {
#pragma unroll
  for (int part = 0; part < N / 8; part++) {
    const float* from = values.at + 8 * part;
    u32 pairs[4];
    EACH(4) asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(pairs[i]) : "f"(from[2 * i + 1]), "f"(from[2 * i]));
    to[index * (N / 8) + part] = make_uint4(pairs[0], pairs[1], pairs[2], pairs[3]);
  }
}

__device__ inline Values<8> load_f32(const float4* __restrict__ from, u32 index) {
  const float4 a = from[2 * index], b = from[2 * index + 1];
  return {{a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w}};
}

// Over each run of `lanes` threads, which is a power of two. The whole warp must call it.
__device__ inline float lane_sum(float value, u32 lanes) {
  for (u32 gap = 1; gap < lanes; gap *= 2) value += __shfl_xor_sync(WARP, value, gap);
  return value;
}

// Element by element: a thread has one of `runs` runs of 8 values.

KERNEL add_bias(const uint4* input, const float4* bias, uint4* output, u32 runs, u32 row_runs) {
  const u32 run = thread_index();
  if (run >= runs) return;
  Values<8> x = load<8>(input, run);
  x.add(1, load_f32(bias, run % row_runs));
  store(output, run, x);
}

__device__ inline float normal_cdf(float x) { return 0.5f + 0.5f * erff(x * 0.70710678f); }

KERNEL gelu(const uint4* input, uint4* output, u32 runs) {
  const u32 run = thread_index();
  if (run >= runs) return;
  Values<8> x = load<8>(input, run);
  EACH(8) x.at[i] *= normal_cdf(x.at[i]);
  store(output, run, x);
}

KERNEL gelu_gradient(const uint4* input, const uint4* gradient, uint4* output, u32 runs) {
  const u32 run = thread_index();
  if (run >= runs) return;
  Values<8> x = load<8>(input, run), g = load<8>(gradient, run);
  EACH(8) g.at[i] *= normal_cdf(x.at[i]) + x.at[i] * 0.39894228f * __expf(-0.5f * x.at[i] * x.at[i]);
  store(output, run, g);
}

// The mask is a hash of the seed and the place, so that the gradient can draw it again.
KERNEL dropout(const uint4* input, uint4* output, u32 runs, u32 seed, float rate) {
  const u32 run = thread_index();
  if (run >= runs) return;
  Values<8> x = load<8>(input, run);
  EACH(8) {
    u32 hash = (8 * run + i) * 0x9e3779b9u ^ seed;
    hash = (hash ^ hash >> 16) * 0x85ebca6bu;
    hash = (hash ^ hash >> 13) * 0xc2b2ae35u;
    x.at[i] = (hash >> 8) < rate * (1 << 24) ? 0 : x.at[i] / (1 - rate);
  }
  store(output, run, x);
}

// Sums of rows, in f32 and in a fixed order.

// A block has one run of columns.
KERNEL column_sums(const uint4* input, float* sums, u32 rows, u32 row_runs) {
  __shared__ float by_warp[8][8];
  Values<8> sum = {};
#pragma unroll 4
  for (u32 row = threadIdx.x; row < rows; row += 256) sum.add(1, load<8>(input, row * row_runs + blockIdx.x));
  EACH(8) {
    const float of_warp = lane_sum(sum.at[i], 32);
    if (threadIdx.x % 32 == 0) by_warp[threadIdx.x / 32][i] = of_warp;
  }
  __syncthreads();
  if (threadIdx.x >= 8) return;
  float total = 0;
  EACH(8) total += by_warp[i][threadIdx.x];
  sums[8 * blockIdx.x + threadIdx.x] = total;
}

// A thread has one run of columns of one sequence. `spans` has each token's sequence, as its start and length.
KERNEL sequence_sums(const uint4* input, const uint2* spans, const u32* starts, float* sums, u32 runs, u32 row_runs) {
  const u32 run = thread_index();
  if (run >= runs) return;
  const uint2 span = spans[starts[run / row_runs]];
  Values<8> sum = {};
  for (u32 row = span.x; row < span.x + span.y; row++) sum.add(1, load<8>(input, row * row_runs + run % row_runs));
  EACH(8) sums[8 * run + i] = sum.at[i];
}

// LayerNorm: a warp has one row.

#define EACH_RUN for (u32 run = threadIdx.x % 32; run < row_runs; run += 32)

struct Row {
  const uint4* values;
  float mean, scale;

  __device__ Row(const uint4* values, u32 row_runs, float epsilon) : values(values), mean(0), scale(1) {
    float sum = 0, squares = 0;
    EACH_RUN {
      const Values<8> x = load<8>(values, run);
      EACH(8) sum += x.at[i];
    }
    mean = lane_sum(sum, 32) / (8 * row_runs);
    EACH_RUN squares += normal(run).dot(normal(run));
    scale = rsqrtf(lane_sum(squares, 32) / (8 * row_runs) + epsilon);
  }

  __device__ Values<8> normal(u32 run) const {
    Values<8> x = load<8>(values, run);
    EACH(8) x.at[i] = (x.at[i] - mean) * scale;
    return x;
  }
};

KERNEL layer_norm(const uint4* input, const float4* weight, const float4* bias, uint4* output, u32 rows, u32 row_runs,
                  float epsilon) {
  const u32 first = thread_index() / 32 * row_runs;
  if (first >= rows * row_runs) return;
  const Row row(input + first, row_runs, epsilon);
  EACH_RUN {
    Values<8> x = row.normal(run), w = load_f32(weight, run), y = load_f32(bias, run);
    EACH(8) y.at[i] += x.at[i] * w.at[i];
    store(output, first + run, y);
  }
}

// The weight's gradient is the column sums of `weight_terms`.
KERNEL layer_norm_gradient(const uint4* input, const float4* weight, const uint4* gradient, uint4* of_input,
                           uint4* weight_terms, u32 rows, u32 row_runs, float epsilon) {
  const u32 first = thread_index() / 32 * row_runs;
  if (first >= rows * row_runs) return;
  const Row row(input + first, row_runs, epsilon);
  float shift = 0, slope = 0;
  EACH_RUN {
    Values<8> x = row.normal(run), w = load_f32(weight, run), g = load<8>(gradient, first + run);
    EACH(8) x.at[i] *= g.at[i];
    shift += g.dot(w);
    slope += x.dot(w);
    store(weight_terms, first + run, x);
  }
  shift = lane_sum(shift, 32) / (8 * row_runs);
  slope = lane_sum(slope, 32) / (8 * row_runs);
  EACH_RUN {
    Values<8> x = row.normal(run), w = load_f32(weight, run), g = load<8>(gradient, first + run);
    EACH(8) g.at[i] = row.scale * (g.at[i] * w.at[i] - shift - slope * x.at[i]);
    store(of_input, first + run, g);
  }
}

// Attention: `lanes` threads share one head of one token, with 16 values each. The grid's second axis is the head.

typedef Values<16> Part;

struct Place {
  u32 lanes, token, start, length;
  // Threads exchange sums, so all of a warp take as many steps as its longest sequence needs.
  u32 steps;
  bool is_real;

  __device__ Place(const uint2* spans, u32 tokens, u32 lanes) : lanes(lanes) {
    is_real = thread_index() / lanes < tokens;
    token = min(thread_index() / lanes, tokens - 1);
    start = spans[token].x;
    length = spans[token].y;
    steps = __reduce_max_sync(WARP, length);
  }

  __device__ u32 other(u32 step) const { return start + min(step, length - 1); }
  __device__ u32 head(u32 of) const { return of * gridDim.y + blockIdx.y; }
  __device__ u32 part(u32 of) const { return head(of) * lanes + threadIdx.x % lanes; }
  __device__ Part read(const uint4* from, u32 of) const { return load<16>(from, part(of)); }
  __device__ float dot(const Part& a, const Part& b) const { return lane_sum(a.dot(b), lanes); }
  __device__ float scale() const { return rsqrtf(16.0f * lanes); }

  __device__ void write(uint4* to, Part values, float factor) const {
    values.scale(factor);
    if (is_real) store(to, part(token), values);
  }
};

// `log_totals` keeps the logarithm of each softmax's denominator, for the gradient.
KERNEL attention(const uint4* queries, const uint4* keys, const uint4* values, const uint2* spans, uint4* context,
                 float* log_totals, u32 tokens, u32 lanes) {
  const Place place(spans, tokens, lanes);
  Part query = place.read(queries, place.token), sum = {};
  query.scale(place.scale());
  float top = -1e30f, total = 0;
  for (u32 step = 0; step < place.steps; step++) {
    const Part value = place.read(values, place.other(step));
    const float score = place.dot(query, place.read(keys, place.other(step)));
    const float new_top = fmaxf(top, score), kept = __expf(top - new_top);
    const float weight = step < place.length ? __expf(score - new_top) : 0;
    sum.scale(kept);
    sum.add(weight, value);
    total = total * kept + weight;
    top = new_top;
  }
  place.write(context, sum, 1 / total);
  if (place.is_real) log_totals[place.head(place.token)] = top + __logf(total);
}

// `expected` keeps each query's mean gradient of its weights, for the next kernel.
KERNEL query_gradient(const uint4* queries, const uint4* keys, const uint4* values, const uint2* spans,
                      const float* log_totals, const uint4* context, const uint4* gradient, float* expected,
                      uint4* of_queries, u32 tokens, u32 lanes) {
  const Place place(spans, tokens, lanes);
  const Part query = place.read(queries, place.token), of_context = place.read(gradient, place.token);
  const float mean = place.dot(of_context, place.read(context, place.token));
  const float log_total = log_totals[place.head(place.token)];
  Part sum = {};
  for (u32 step = 0; step < place.steps; step++) {
    const Part key = place.read(keys, place.other(step));
    const float weight = __expf(place.dot(query, key) * place.scale() - log_total);
    const float of_weight = place.dot(of_context, place.read(values, place.other(step)));
    sum.add(step < place.length ? weight * (of_weight - mean) : 0, key);
  }
  place.write(of_queries, sum, place.scale());
  if (place.is_real) expected[place.head(place.token)] = mean;
}

KERNEL key_and_value_gradients(const uint4* queries, const uint4* keys, const uint4* values, const uint2* spans,
                               const float* log_totals, const uint4* gradient, const float* expected, uint4* of_keys,
                               uint4* of_values, u32 tokens, u32 lanes) {
  const Place place(spans, tokens, lanes);
  const Part key = place.read(keys, place.token), value = place.read(values, place.token);
  Part of_key = {}, of_value = {};
  for (u32 step = 0; step < place.steps; step++) {
    const u32 other = place.other(step);
    const Part query = place.read(queries, other), of_context = place.read(gradient, other);
    const float score = place.dot(query, key) * place.scale(), of_weight = place.dot(of_context, value);
    const float weight = step < place.length ? __expf(score - log_totals[place.head(other)]) : 0;
    of_value.add(weight, of_context);
    of_key.add(weight * (of_weight - expected[place.head(other)]), query);
  }
  place.write(of_keys, of_key, place.scale());
  place.write(of_values, of_value, 1);
}

// The optimizer, in f32.

// Each warp leaves one sum.
KERNEL square_sums(const float* values, float* sums, u32 count) {
  float sum = 0;
#pragma unroll 8
  for (u32 at = thread_index(); at < count; at += gridDim.x * blockDim.x) sum += values[at] * values[at];
  sum = lane_sum(sum, 32);
  if (threadIdx.x % 32 == 0) sums[thread_index() / 32] = sum;
}

KERNEL adam(float* weights, const float* gradients, float2* moments, u32 count, float clip, float beta_1, float beta_2,
            float keep, float rate, float square_correction, float epsilon) {
  const u32 at = thread_index();
  if (at >= count) return;
  const float gradient = gradients[at] * clip;
  const float mean = beta_1 * moments[at].x + (1 - beta_1) * gradient;
  const float square = beta_2 * moments[at].y + (1 - beta_2) * gradient * gradient;
  moments[at] = make_float2(mean, square);
  weights[at] = keep * weights[at] - rate * mean / (sqrtf(square * square_correction) + epsilon);
}
