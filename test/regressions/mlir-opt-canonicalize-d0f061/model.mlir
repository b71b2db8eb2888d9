// RUN: mlir-opt --canonicalize --cse %s
// rwfuzz.seed 439500
// rwfuzz.input x0 [1] = 0
func.func @f(%x0: tensor<1xf32>) -> tensor<?xf32> {
  %y0 = tosa.transpose %x0 {perms = array<i32: 0>} : (tensor<1xf32>) -> tensor<?xf32>
  return %y0 : tensor<?xf32>
}
