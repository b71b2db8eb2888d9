// rwfuzz.seed 382778
func.func @f(%x0: tensor<f32>, %x3: tensor<3x4xi1>, %x4: tensor<3x4xi1>, %x10: tensor<4x1x4xf32>, %x12: tensor<1x4xi1>) -> (tensor<f32>, tensor<3x4xi1>, tensor<4x1x4xf32>, tensor<f32>, tensor<3x4xi32>, tensor<4x1x4xf32>) {
  %c1 = "tosa.const"() <{values = dense<0.0018920898> : tensor<f32>}> : () -> tensor<f32>
  %v2 = tosa.maximum %x0, %c1 : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %v5 = tosa.logical_and %x3, %x4 : (tensor<3x4xi1>, tensor<3x4xi1>) -> tensor<3x4xi1>
  %v7 = tosa.logical_and %v5, %x12 : (tensor<3x4xi1>, tensor<1x4xi1>) -> tensor<3x4xi1>
  %c8 = "tosa.const"() <{values = dense<1.0> : tensor<4x1x4xf32>}> : () -> tensor<4x1x4xf32>
  %c9 = "tosa.const"() <{values = dense<[[-5], [-3], [-9], [-2]]> : tensor<4x1xi32>}> : () -> tensor<4x1xi32>
  %v11 = tosa.scatter %c8, %c9, %x10 : (tensor<4x1x4xf32>, tensor<4x1xi32>, tensor<4x1x4xf32>) -> tensor<4x1x4xf32>
  %v13 = tosa.ceil %v2 : (tensor<f32>) -> tensor<f32>
  %v14 = tosa.tanh %v13 : (tensor<f32>) -> tensor<f32>
  %c15 = "tosa.const"() <{values = dense<2> : tensor<1x4xi32>}> : () -> tensor<1x4xi32>
  %c16 = "tosa.const"() <{values = dense<1> : tensor<3x4xi32>}> : () -> tensor<3x4xi32>
  %v17 = tosa.select %v5, %c15, %c16 : (tensor<3x4xi1>, tensor<1x4xi32>, tensor<3x4xi32>) -> tensor<3x4xi32>
  %c18 = "tosa.const"() <{values = dense<[[[1.4375, -1.5625, 0.6875, -0.296875]], [[-0.296875, -0.125, -1.4375, -1.109375]], [[1.390625, 0.328125, 0.6875, 1.671875]], [[0.5, 0.453125, -1.125, -1.203125]]]> : tensor<4x1x4xf32>}> : () -> tensor<4x1x4xf32>
  %v19 = tosa.minimum %x10, %c18 : (tensor<4x1x4xf32>, tensor<4x1x4xf32>) -> tensor<4x1x4xf32>
  return %v2, %v7, %v11, %v14, %v17, %v19 : tensor<f32>, tensor<3x4xi1>, tensor<4x1x4xf32>, tensor<f32>, tensor<3x4xi32>, tensor<4x1x4xf32>
}
