// rwfuzz.seed 963728
func.func @f(%x0: tensor<1x1x1x4xf32>, %x9: tensor<1x1x4x4xi32>, %x10: tensor<1x1x8x4xi32>) -> (tensor<?x?x?x?xi32>, tensor<1x1x17x4xi32>, tensor<17x4x1x1xi32>) {
  %v1 = tosa.cast %x0 : (tensor<1x1x1x4xf32>) -> tensor<1x1x1x4xi32>
  %v2 = tosa.reverse %v1 {axis = 0 : i32} : (tensor<1x1x1x4xi32>) -> tensor<1x1x1x4xi32>
  %v3 = tosa.reverse %v1 {axis = 2 : i32} : (tensor<1x1x1x4xi32>) -> tensor<1x1x1x4xi32>
  %v4 = tosa.reverse %v2 {axis = 3 : i32} : (tensor<1x1x1x4xi32>) -> tensor<?x?x?x?xi32>
  %v6 = tosa.clamp %v3 {min_val = -128 : i32, max_val = 127 : i32} : (tensor<1x1x1x4xi32>) -> tensor<1x1x1x4xi32>
  %v7 = tosa.cast %v6 : (tensor<1x1x1x4xi32>) -> tensor<1x1x1x4xi32>
  %c11 = "tosa.const"() <{values = dense<[[[[-5, 2, 5, 9], [-4, 9, 9, -6], [-9, -6, -3, -4], [5, 3, -3, -7]]]]> : tensor<1x1x4x4xi32>}> : () -> tensor<1x1x4x4xi32>
  %v8 = tosa.concat %v7, %x9, %x10, %c11 {axis = 2 : i32} : (tensor<1x1x1x4xi32>, tensor<1x1x4x4xi32>, tensor<1x1x8x4xi32>, tensor<1x1x4x4xi32>) -> tensor<1x1x17x4xi32>
  %v12 = tosa.transpose %v8 {perms = array<i32: 2, 3, 0, 1>} : (tensor<1x1x17x4xi32>) -> tensor<17x4x1x1xi32>
  return %v4, %v8, %v12 : tensor<?x?x?x?xi32>, tensor<1x1x17x4xi32>, tensor<17x4x1x1xi32>
}
