// rwfuzz.seed 4413
// rwfuzz.input x12 [16,16]
func.func @f(%at: tensor<16x2xi32>, %x4: tensor<16x16xi64>, %x12: tensor<?x?xi64>, %c13: tensor<16x16x2xf32>, %c5: tensor<16x16x2xf32>, %a: tensor<16x2x2xf32>, %c: tensor<16x2x2xf32>, %v8: tensor<16x4x2xf32>) -> (tensor<16x2x2xf32>, tensor<16x4x2xf32>, tensor<16x2x2xf32>) {
  %v3 = tosa.scatter %c, %x4, %c5 : (tensor<16x2x2xf32>, tensor<16x16xi64>, tensor<16x16x2xf32>) -> tensor<16x2x2xf32>
  %p17 = tosa.const_shape {values = dense<[16, 4, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v14 = tosa.reshape %v8, %p17 : (tensor<16x4x2xf32>, !tosa.shape<3>) -> tensor<16x4x2xf32>
  %v10 = tosa.gather %a, %at : (tensor<16x2x2xf32>, tensor<16x2xi32>) -> tensor<16x2x2xf32>
  %v11 = tosa.scatter %v10, %x12, %c13 : (tensor<16x2x2xf32>, tensor<?x?xi64>, tensor<16x16x2xf32>) -> tensor<16x2x2xf32>
  return %v3, %v14, %v11 : tensor<16x2x2xf32>, tensor<16x4x2xf32>, tensor<16x2x2xf32>
}
