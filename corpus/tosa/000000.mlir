// rwfuzz.seed 474212
func.func @f(%x0: tensor<1x2x3x1xf16>, %x1: tensor<1x1x3x1xf16>, %x11: tensor<2x3xi1>) -> (tensor<1x2x3x1xf16>, tensor<1x2x3x1xf16>, tensor<1x1x1x1xf16>, tensor<1x1x3x1xf16>, tensor<1x3xi1>, tensor<1x2x1x1xf16>) {
  %p14 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v2 = tosa.mul %x0, %x1, %p14 : (tensor<1x2x3x1xf16>, tensor<1x1x3x1xf16>, tensor<1xi8>) -> tensor<1x2x3x1xf16>
  %v3 = tosa.reduce_sum %x0 {axis = 0 : i32} : (tensor<1x2x3x1xf16>) -> tensor<1x2x3x1xf16>
  %c4 = "tosa.const"() <{values = dense<[[[[-0.265625], [-1.9375], [-0.203125]], [[1.015625], [1.734375], [-0.78125]]]]> : tensor<1x2x3x1xf16>}> : () -> tensor<1x2x3x1xf16>
  %v5 = tosa.maximum %v3, %c4 : (tensor<1x2x3x1xf16>, tensor<1x2x3x1xf16>) -> tensor<1x2x3x1xf16>
  %v6 = tosa.reduce_max %x1 {axis = 2 : i32} : (tensor<1x1x3x1xf16>) -> tensor<1x1x1x1xf16>
  %c9 = "tosa.const"() <{values = dense<[[[[0.921875], [0.90625], [0.359375]]]]> : tensor<1x1x3x1xf16>}> : () -> tensor<1x1x3x1xf16>
  %p15 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v8 = tosa.mul %x1, %c9, %p15 : (tensor<1x1x3x1xf16>, tensor<1x1x3x1xf16>, tensor<1xi8>) -> tensor<1x1x3x1xf16>
  %v10 = tosa.reduce_sum %v3 {axis = 2 : i32} : (tensor<1x2x3x1xf16>) -> tensor<1x2x1x1xf16>
  %v12 = tosa.reduce_all %x11 {axis = 0 : i32} : (tensor<2x3xi1>) -> tensor<1x3xi1>
  %v13 = tosa.log %v10 : (tensor<1x2x1x1xf16>) -> tensor<1x2x1x1xf16>
  return %v2, %v5, %v6, %v8, %v12, %v13 : tensor<1x2x3x1xf16>, tensor<1x2x3x1xf16>, tensor<1x1x1x1xf16>, tensor<1x1x3x1xf16>, tensor<1x3xi1>, tensor<1x2x1x1xf16>
}
