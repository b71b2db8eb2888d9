// rwfuzz.seed 56828
// rwfuzz.input x1 [1,1] = 4
// rwfuzz.input x0 [1,1,1] = 4
func.func @f(%x1: tensor<1x1xi32>, %x0: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
  %y0 = tosa.gather %x0, %x1 : (tensor<1x1x1xf32>, tensor<1x1xi32>) -> tensor<1x1x1xf32>
  return %y0 : tensor<1x1x1xf32>
}
