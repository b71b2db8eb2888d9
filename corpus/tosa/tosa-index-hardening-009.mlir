// rwfuzz.seed 660160
func.func @f(%x0: tensor<1x2x2xf32>, %x4: tensor<1x2xi32>, %x8: tensor<1x3xi32>, %x12: tensor<1x6x2xf32>) -> (tensor<1x3x2xf32>, tensor<1x3xi32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>) {
  %v1 = tosa.floor %x0 : (tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  %c2 = "tosa.const"() <{values = dense<[[3, 1]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %v3 = tosa.gather %v1, %c2 : (tensor<1x2x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>
  %v5 = tosa.gather %v3, %x4 : (tensor<1x2x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>
  %c6 = "tosa.const"() <{values = dense<[[1, 0]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %v7 = tosa.gather %v5, %c6 : (tensor<1x2x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>
  %v9 = tosa.gather %v5, %x8 : (tensor<1x2x2xf32>, tensor<1x3xi32>) -> tensor<1x3x2xf32>
  %v10 = tosa.bitwise_not %x8 : (tensor<1x3xi32>) -> tensor<1x3xi32>
  %v13 = tosa.gather %v7, %c2 : (tensor<1x2x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>
  %v14 = tosa.scatter %v7, %c2, %v13 : (tensor<1x2x2xf32>, tensor<1x2xi32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  %v15 = tosa.gather %x12, %c2 : (tensor<1x6x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>
  %v16 = tosa.identity %v14 : (tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  %v17 = tosa.exp %v16 : (tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  %c18 = "tosa.const"() <{values = dense<[[8, 3]]> : tensor<1x2xi16>}> : () -> tensor<1x2xi16>
  %c19 = "tosa.const"() <{values = dense<[[[-1.34375, -1.21875], [1.6875, 0.484375]]]> : tensor<1x2x2xf32>}> : () -> tensor<1x2x2xf32>
  %v20 = tosa.scatter %v16, %c18, %c19 : (tensor<1x2x2xf32>, tensor<1x2xi16>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return %v9, %v10, %v14, %v15, %v13, %v17, %v20 : tensor<1x3x2xf32>, tensor<1x3xi32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>
}
