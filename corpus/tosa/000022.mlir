// rwfuzz.seed 929557
func.func @f(%x0: tensor<1x3xi1>, %x2: tensor<1x1xi64>, %x5: tensor<6xi32>, %x10: tensor<f16>) -> (tensor<1x3xi64>, tensor<3x3xi1>, tensor<6xi32>, tensor<6xi1>, tensor<f16>, tensor<6xi1>) {
  %c1 = "tosa.const"() <{values = dense<4> : tensor<1x3xi64>}> : () -> tensor<1x3xi64>
  %v3 = tosa.select %x0, %c1, %x2 : (tensor<1x3xi1>, tensor<1x3xi64>, tensor<1x1xi64>) -> tensor<1x3xi64>
  %p13 = tosa.const_shape {values = dense<[3, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v4 = tosa.tile %x0, %p13 : (tensor<1x3xi1>, !tosa.shape<2>) -> tensor<3x3xi1>
  %p14 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %p15 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %v6 = tosa.negate %x5, %p14, %p15 : (tensor<6xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<6xi32>
  %p16 = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v7 = tosa.tile %v6, %p16 : (tensor<6xi32>, !tosa.shape<1>) -> tensor<6xi32>
  %v8 = tosa.logical_left_shift %v6, %v7 : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi32>
  %v9 = tosa.greater_equal %v8, %x5 : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi1>
  %v11 = tosa.tanh %x10 : (tensor<f16>) -> tensor<f16>
  %v12 = tosa.greater_equal %v7, %v8 : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi1>
  return %v3, %v4, %v7, %v9, %v11, %v12 : tensor<1x3xi64>, tensor<3x3xi1>, tensor<6xi32>, tensor<6xi1>, tensor<f16>, tensor<6xi1>
}
