// rwfuzz.seed 261867
func.func @f(%table: tensor<1x4x2xf32>, %at: tensor<1x3xi32>, %x4: tensor<2x3x2xf32>, %x7: tensor<1x2xi16>) -> (tensor<1x3x1x2x1xf32>, tensor<1x3x2xf32>, tensor<2x2x2xf32>, tensor<1x2xf32>) {
  %y = tosa.gather %table, %at : (tensor<1x4x2xf32>, tensor<1x3xi32>) -> tensor<1x3x2xf32>
  %v0 = tosa.gather %table, %at : (tensor<1x4x2xf32>, tensor<1x3xi32>) -> tensor<1x3x2xf32>
  %v2 = tosa.gather %table, %at : (tensor<1x4x2xf32>, tensor<1x3xi32>) -> tensor<1x3x2xf32>
  %p12 = tosa.const_shape {values = dense<[1, 3, 1, 2, 1]> : tensor<5xindex>} : () -> !tosa.shape<5>
  %v1 = tosa.reshape %v0, %p12 : (tensor<1x3x2xf32>, !tosa.shape<5>) -> tensor<1x3x1x2x1xf32>
  %v5 = tosa.sub %y, %x4 : (tensor<1x3x2xf32>, tensor<2x3x2xf32>) -> tensor<2x3x2xf32>
  %v8 = tosa.clamp %x7 {min_val = 0 : i16, max_val = 3 : i16} : (tensor<1x2xi16>) -> tensor<1x2xi16>
  %v9 = tosa.cast %v8 : (tensor<1x2xi16>) -> tensor<1x2xf32>
  %c11 = "tosa.const"() <{values = dense<[[1, 1], [1, -7]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %v10 = tosa.gather %v5, %c11 : (tensor<2x3x2xf32>, tensor<2x2xi32>) -> tensor<2x2x2xf32>
  return %v1, %v2, %v10, %v9 : tensor<1x3x1x2x1xf32>, tensor<1x3x2xf32>, tensor<2x2x2xf32>, tensor<1x2xf32>
}
