// rwfuzz.seed 724815
func.func @f(%x0: tensor<2x1x4xf32>, %x7: tensor<2x1x4xf32>) -> (tensor<2x1x4xf32>, tensor<2x1x4xf32>, tensor<2x1x4xf32>, tensor<2x1x4xf32>, tensor<6x1x4xf32>, tensor<2x1x4xf32>) {
  %v1 = tosa.reverse %x0 {axis = 2 : i32} : (tensor<2x1x4xf32>) -> tensor<2x1x4xf32>
  %v2 = tosa.reciprocal %x0 : (tensor<2x1x4xf32>) -> tensor<2x1x4xf32>
  %p12 = tosa.const_shape {values = dense<[2, 1, 4]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v3 = tosa.reshape %x0, %p12 : (tensor<2x1x4xf32>, !tosa.shape<3>) -> tensor<2x1x4xf32>
  %c4 = "tosa.const"() <{values = dense<0.0> : tensor<2x1x4xf32>}> : () -> tensor<2x1x4xf32>
  %p13 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v5 = tosa.mul %x0, %c4, %p13 : (tensor<2x1x4xf32>, tensor<2x1x4xf32>, tensor<1xi8>) -> tensor<2x1x4xf32>
  %v8 = tosa.concat %v2, %x7 {axis = 0 : i32} : (tensor<2x1x4xf32>, tensor<2x1x4xf32>) -> tensor<4x1x4xf32>
  %v9 = tosa.concat %v8, %v2 {axis = 0 : i32} : (tensor<4x1x4xf32>, tensor<2x1x4xf32>) -> tensor<6x1x4xf32>
  %v10 = tosa.clamp %c4 {min_val = 2.938736e-39 : f32, max_val = 3.0 : f32} : (tensor<2x1x4xf32>) -> tensor<2x1x4xf32>
  %v11 = tosa.identity %v10 : (tensor<2x1x4xf32>) -> tensor<2x1x4xf32>
  return %v1, %v2, %v3, %v5, %v9, %v11 : tensor<2x1x4xf32>, tensor<2x1x4xf32>, tensor<2x1x4xf32>, tensor<2x1x4xf32>, tensor<6x1x4xf32>, tensor<2x1x4xf32>
}
