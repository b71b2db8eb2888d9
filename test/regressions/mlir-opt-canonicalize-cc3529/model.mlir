// RUN: mlir-opt --canonicalize --cse %s
// rwfuzz.seed 476543
// rwfuzz.input x0 [] = 1
func.func @f(%x0: tensor<f32>) -> tensor<f32> {
  %v0 = tosa.clamp %x0 {min_int = 1 : i64, max_int = 7 : i64, min_fp = 0.625 : f32, max_fp = 7.0 : f32} : (tensor<f32>) -> tensor<f32>
  %y0 = tosa.clamp %v0 {min_int = -9223372036854775808 : i64, max_int = -1 : i64, min_fp = -3.4028235e+38 : f32, max_fp = -1.0 : f32} : (tensor<f32>) -> tensor<f32>
  return %y0 : tensor<f32>
}
