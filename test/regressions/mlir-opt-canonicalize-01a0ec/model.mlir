// RUN: mlir-opt --canonicalize %s
// rwfuzz.seed 359128
// rwfuzz.input x0 [1,1,1] = 1
// rwfuzz.input x1 [] = 0
func.func @f(%x0: tensor<1x1x1xf32>, %x1: index) -> vector<1xf32> {
  %c1 = arith.constant 9223372036854775807 : index
  %c0 = arith.constant 2.0 : f32
  %y0 = vector.transfer_read %x0[%x1, %x1, %c1], %c0 : tensor<1x1x1xf32>, vector<1xf32>
  return %y0 : vector<1xf32>
}
