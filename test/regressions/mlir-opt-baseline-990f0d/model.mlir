// RUN: mlir-opt --convert-math-to-llvm %s
// rwfuzz.input x0 [2] = 1, 2
// rwfuzz.input x1 [] = 1
func.func @f(%x0: vector<2xf32>, %x1: i32) -> (tensor<2x1xf32>, i32) {
  %c0 = arith.constant dense<[[1.0], [3.0]]> : tensor<2x1xf32>
  %c1 = arith.constant 0 : index
  %y0 = vector.transfer_write %x0, %c0[%c1, %c1] : vector<2xf32>, tensor<2x1xf32>
  %y1 = math.absi %x1 : i32
  return %y0, %y1 : tensor<2x1xf32>, i32
}
