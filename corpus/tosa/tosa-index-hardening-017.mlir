// rwfuzz.seed 239527
// rwfuzz.input x16 [2,3]
func.func @f(%table: tensor<1x200x1xf32>, %x0: tensor<1x2xi8>, %x5: tensor<1x1xi16>, %x16: tensor<?x3xi32>, %x20: tensor<2x3xi32>) -> (tensor<1x5x2xf32>, tensor<1x1x1xi64>, tensor<1x1x1xf32>, tensor<1x1xi32>, tensor<?x1xi32>, tensor<?x3xi32>) {
  %y = tosa.gather %table, %x0 : (tensor<1x200x1xf32>, tensor<1x2xi8>) -> tensor<1x2x1xf32>
  %v1 = tosa.gather %table, %x0 : (tensor<1x200x1xf32>, tensor<1x2xi8>) -> tensor<1x2x1xf32>
  %c2 = "tosa.const"() <{values = dense<-1.703125> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p21 = tosa.const_shape {values = dense<[0, 0, 1, 2, 1, 0]> : tensor<6xindex>} : () -> !tosa.shape<6>
  %v3 = tosa.pad %v1, %p21, %c2 : (tensor<1x2x1xf32>, !tosa.shape<6>, tensor<1xf32>) -> tensor<1x5x2xf32>
  %v6 = tosa.clamp %x5 {min_val = -7 : i16, max_val = 32767 : i16} : (tensor<1x1xi16>) -> tensor<1x1xi16>
  %v7 = tosa.cast %v6 : (tensor<1x1xi16>) -> tensor<1x1xi32>
  %c13 = "tosa.const"() <{values = dense<0> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %v10 = tosa.reverse %c13 {axis = 1 : i32} : (tensor<1x1xi32>) -> tensor<1x1xi32>
  %v8 = tosa.gather %y, %v10 : (tensor<1x2x1xf32>, tensor<1x1xi32>) -> tensor<1x1x1xf32>
  %p22 = tosa.const_shape {values = dense<1> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v9 = tosa.reshape %v8, %p22 : (tensor<1x1x1xf32>, !tosa.shape<3>) -> tensor<1x1x1xf32>
  %v11 = tosa.cast %v9 : (tensor<1x1x1xf32>) -> tensor<1x1x1xi64>
  %v12 = tosa.cast %v9 : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  %v14 = tosa.scatter %v12, %c13, %v9 : (tensor<1x1x1xf32>, tensor<1x1xi32>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  %c17 = "tosa.const"() <{values = dense<1> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %v18 = tosa.add %x16, %c17 : (tensor<?x3xi32>, tensor<1x3xi32>) -> tensor<?x3xi32>
  %v19 = tosa.reduce_sum %x20 {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<?x1xi32>
  return %v3, %v11, %v14, %v7, %v19, %v18 : tensor<1x5x2xf32>, tensor<1x1x1xi64>, tensor<1x1x1xf32>, tensor<1x1xi32>, tensor<?x1xi32>, tensor<?x3xi32>
}
