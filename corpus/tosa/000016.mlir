// rwfuzz.seed 956447
func.func @f(%x0: tensor<1x3xi16>, %x7: tensor<2x3xi1>, %x8: tensor<2x3xf32>, %x9: tensor<2x3xf32>, %x13: tensor<f32>) -> (tensor<1x3xf32>, tensor<1x3xi16>, tensor<2x3xf32>, tensor<2x3xi1>, tensor<f32>) {
  %v1 = tosa.cast %x0 : (tensor<1x3xi16>) -> tensor<1x3xf32>
  %v2 = tosa.cast %v1 : (tensor<1x3xf32>) -> tensor<1x3xf32>
  %c3 = "tosa.const"() <{values = dense<1> : tensor<1x1xi16>}> : () -> tensor<1x1xi16>
  %p15 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v4 = tosa.mul %x0, %c3, %p15 : (tensor<1x3xi16>, tensor<1x1xi16>, tensor<1xi8>) -> tensor<1x3xi32>
  %v5 = tosa.cast %v4 : (tensor<1x3xi32>) -> tensor<1x3xi16>
  %v10 = tosa.logical_not %x7 : (tensor<2x3xi1>) -> tensor<2x3xi1>
  %v11 = tosa.select %v10, %x8, %x9 : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %v12 = tosa.reverse %x7 {axis = 0 : i32} : (tensor<2x3xi1>) -> tensor<2x3xi1>
  %v14 = tosa.rsqrt %x13 : (tensor<f32>) -> tensor<f32>
  return %v2, %v5, %v11, %v12, %v14 : tensor<1x3xf32>, tensor<1x3xi16>, tensor<2x3xf32>, tensor<2x3xi1>, tensor<f32>
}
