// RUN: mlir-opt --canonicalize --cse %s
// rwfuzz.seed 555036
// rwfuzz.input x0 [2] = -32, -54
func.func @f(%x0: tensor<2xi32>) -> tensor<2xi32> {
  %v0 = tosa.clamp %x0 {min_int = -5 : i64, max_int = 6 : i64, min_fp = -5.0 : f32, max_fp = 6.0 : f32} : (tensor<2xi32>) -> tensor<2xi32>
  %y0 = tosa.clamp %v0 {min_int = 0 : i64, max_int = 9 : i64, min_fp = 0.0 : f32, max_fp = 9.0 : f32} : (tensor<2xi32>) -> tensor<2xi32>
  return %y0 : tensor<2xi32>
}
