// rwfuzz.seed 38838
// rwfuzz.input x1 [1,6,1] = 1, -1.421875, -0.5, 1.609375, -0.5, -3.4028235e+38
// rwfuzz.input x2 [1,1] = 1
// rwfuzz.input x3 [1,1,1] = -inf
// rwfuzz.input x0 [1,1,1] = 2.938736e-39
func.func @f(%x1: tensor<1x6x1xf32>, %x2: tensor<1x1xi32>, %x3: tensor<1x1x1xf32>, %x0: tensor<1x1x1xf32>) -> (tensor<1x1x1xf32>, tensor<1x1x1xf32>) {
  %y0 = tosa.scatter %x0, %x2, %x3 : (tensor<1x1x1xf32>, tensor<1x1xi32>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  %y1 = tosa.gather %x1, %x2 : (tensor<1x6x1xf32>, tensor<1x1xi32>) -> tensor<1x1x1xf32>
  return %y0, %y1 : tensor<1x1x1xf32>, tensor<1x1x1xf32>
}
