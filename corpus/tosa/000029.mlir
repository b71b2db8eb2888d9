// rwfuzz.seed 848914
func.func @f(%x0: tensor<2x2xi1>, %x6: tensor<1xf32>) -> (tensor<4x1xi1>, tensor<2x2xi1>, tensor<1xf32>, tensor<2x2xi1>, tensor<1x2xi1>) {
  %v1 = tosa.reduce_all %x0 {axis = 0 : i32} : (tensor<2x2xi1>) -> tensor<1x2xi1>
  %v2 = tosa.concat %v1, %v1 {axis = 1 : i32} : (tensor<1x2xi1>, tensor<1x2xi1>) -> tensor<1x4xi1>
  %v5 = tosa.transpose %v2 {perms = array<i32: 1, 0>} : (tensor<1x4xi1>) -> tensor<4x1xi1>
  %p10 = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %p11 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v3 = tosa.slice %v1, %p10, %p11 : (tensor<1x2xi1>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2xi1>
  %v4 = tosa.concat %v3, %v1 {axis = 0 : i32} : (tensor<1x2xi1>, tensor<1x2xi1>) -> tensor<2x2xi1>
  %v7 = tosa.clamp %x6 {min_val = -1.1754944e-38 : f32, max_val = 2.938736e-39 : f32} : (tensor<1xf32>) -> tensor<1xf32>
  %v8 = tosa.logical_not %v4 : (tensor<2x2xi1>) -> tensor<2x2xi1>
  %v9 = tosa.reduce_all %v4 {axis = 0 : i32} : (tensor<2x2xi1>) -> tensor<1x2xi1>
  return %v5, %v4, %v7, %v8, %v9 : tensor<4x1xi1>, tensor<2x2xi1>, tensor<1xf32>, tensor<2x2xi1>, tensor<1x2xi1>
}
