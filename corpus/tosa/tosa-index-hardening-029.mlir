// rwfuzz.seed 897388
func.func @f(%table: tensor<1x3x1xf32>, %first: tensor<1x2xf32>) -> tensor<3x2x1xf32> {
  %found = tosa.gather %table, %first : (tensor<1x3x1xf32>, tensor<1x2xf32>) -> tensor<1x2x1xf32>
  %p1 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %second = tosa.reshape %found, %p1 : (tensor<1x2x1xf32>, !tosa.shape<2>) -> tensor<1x2xf32>
  %y = tosa.gather %table, %second : (tensor<1x3x1xf32>, tensor<1x2xf32>) -> tensor<1x2x1xf32>
  %p2 = tosa.const_shape {values = dense<[3, 1, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v0 = tosa.tile %y, %p2 : (tensor<1x2x1xf32>, !tosa.shape<3>) -> tensor<3x2x1xf32>
  return %v0 : tensor<3x2x1xf32>
}
