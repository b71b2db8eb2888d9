// rwfuzz.seed 733139
func.func @f(%x0: tensor<2x3xi32>, %x1: tensor<2x3xi32>, %x3: tensor<2x3x3xi1>, %x5: tensor<2x3x1xi1>) -> (tensor<2x3xi32>, tensor<2x3x3xi1>, tensor<2x3x2xf32>, tensor<2x3xi32>, tensor<2x3x3xi1>, tensor<2x3x2xf32>, tensor<2x3xi32>, tensor<2x3xi32>) {
  %v2 = tosa.minimum %x0, %x1 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %c4 = "tosa.const"() <{values = dense<true> : tensor<2x3x3xi1>}> : () -> tensor<2x3x3xi1>
  %v6 = tosa.select %x3, %c4, %x5 : (tensor<2x3x3xi1>, tensor<2x3x3xi1>, tensor<2x3x1xi1>) -> tensor<2x3x3xi1>
  %c7 = "tosa.const"() <{values = dense<[[[1.09375, -0.78125], [1.796875, -0.609375], [-1.796875, 0.234375]], [[0.78125, 0.78125], [0.9375, -1.53125], [-1.375, -1.96875]]]> : tensor<2x3x2xf32>}> : () -> tensor<2x3x2xf32>
  %c8 = "tosa.const"() <{values = dense<1.0> : tensor<2x3x1xf32>}> : () -> tensor<2x3x1xf32>
  %v9 = tosa.select %x5, %c7, %c8 : (tensor<2x3x1xi1>, tensor<2x3x2xf32>, tensor<2x3x1xf32>) -> tensor<2x3x2xf32>
  %v10 = tosa.add %x0, %x1 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %v11 = tosa.select %x3, %c4, %x5 : (tensor<2x3x3xi1>, tensor<2x3x3xi1>, tensor<2x3x1xi1>) -> tensor<2x3x3xi1>
  %v12 = tosa.select %x5, %c7, %c8 : (tensor<2x3x1xi1>, tensor<2x3x2xf32>, tensor<2x3x1xf32>) -> tensor<2x3x2xf32>
  %v13 = tosa.add %x0, %x1 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %c14 = "tosa.const"() <{values = dense<2> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %v15 = tosa.minimum %v2, %c14 : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
  return %v2, %v6, %v9, %v10, %v11, %v12, %v13, %v15 : tensor<2x3xi32>, tensor<2x3x3xi1>, tensor<2x3x2xf32>, tensor<2x3xi32>, tensor<2x3x3xi1>, tensor<2x3x2xf32>, tensor<2x3xi32>, tensor<2x3xi32>
}
