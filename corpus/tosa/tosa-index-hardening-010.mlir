// rwfuzz.seed 239527
func.func @f(%table: tensor<1x200x1xf32>, %x0: tensor<1x2xi8>, %x5: tensor<1x1xi16>) -> (tensor<1x5x2xf32>, tensor<1x1x1xi64>) {
  %y = tosa.gather %table, %x0 : (tensor<1x200x1xf32>, tensor<1x2xi8>) -> tensor<1x2x1xf32>
  %v1 = tosa.gather %table, %x0 : (tensor<1x200x1xf32>, tensor<1x2xi8>) -> tensor<1x2x1xf32>
  %c2 = "tosa.const"() <{values = dense<-1.703125> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p12 = tosa.const_shape {values = dense<[0, 0, 1, 2, 1, 0]> : tensor<6xindex>} : () -> !tosa.shape<6>
  %v3 = tosa.pad %v1, %p12, %c2 : (tensor<1x2x1xf32>, !tosa.shape<6>, tensor<1xf32>) -> tensor<1x5x2xf32>
  %v6 = tosa.clamp %x5 {min_val = -7 : i16, max_val = 32767 : i16} : (tensor<1x1xi16>) -> tensor<1x1xi16>
  %v7 = tosa.cast %v6 : (tensor<1x1xi16>) -> tensor<1x1xi32>
  %v10 = tosa.reverse %v7 {axis = 1 : i32} : (tensor<1x1xi32>) -> tensor<1x1xi32>
  %v8 = tosa.gather %y, %v10 : (tensor<1x2x1xf32>, tensor<1x1xi32>) -> tensor<1x1x1xf32>
  %p13 = tosa.const_shape {values = dense<1> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v9 = tosa.reshape %v8, %p13 : (tensor<1x1x1xf32>, !tosa.shape<3>) -> tensor<1x1x1xf32>
  %v11 = tosa.cast %v9 : (tensor<1x1x1xf32>) -> tensor<1x1x1xi64>
  return %v3, %v11 : tensor<1x5x2xf32>, tensor<1x1x1xi64>
}
