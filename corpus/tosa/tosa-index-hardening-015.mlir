// rwfuzz.seed 946144
func.func @f(%x: tensor<2x2x3xf32>, %zero: tensor<2x2x3xf32>, %x0: tensor<2x2x1xf32>, %x2: tensor<2x6xi64>) -> tensor<2x6x3xf32> {
  %p4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %y = tosa.mul %x, %zero, %p4 : (tensor<2x2x3xf32>, tensor<2x2x3xf32>, tensor<1xi8>) -> tensor<2x2x3xf32>
  %v1 = tosa.add %y, %x0 : (tensor<2x2x3xf32>, tensor<2x2x1xf32>) -> tensor<2x?x3xf32>
  %v3 = tosa.gather %v1, %x2 : (tensor<2x?x3xf32>, tensor<2x6xi64>) -> tensor<2x6x3xf32>
  return %v3 : tensor<2x6x3xf32>
}
