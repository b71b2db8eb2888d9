// RUN: mlir-opt --canonicalize --cse %s
// rwfuzz.seed 954622
func.func @f() -> tensor<?xf32> {
  %c0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %y0 = tosa.reverse %c0 {axis = 0 : i32} : (tensor<1xf32>) -> tensor<?xf32>
  return %y0 : tensor<?xf32>
}
