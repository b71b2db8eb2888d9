// rwfuzz.seed 560706
func.func @f(%table: tensor<16x4x2xf32>, %at: tensor<16x2xi32>, %rows: tensor<16x2x2xf32>) -> tensor<2x4x16xf32> {
  %y = tosa.scatter %table, %at, %rows : (tensor<16x4x2xf32>, tensor<16x2xi32>, tensor<16x2x2xf32>) -> tensor<16x4x2xf32>
  %v0 = tosa.floor %y : (tensor<16x4x2xf32>) -> tensor<16x4x2xf32>
  %v1 = tosa.transpose %v0 {perms = array<i32: 2, 1, 0>} : (tensor<16x4x2xf32>) -> tensor<2x4x16xf32>
  return %v1 : tensor<2x4x16xf32>
}
