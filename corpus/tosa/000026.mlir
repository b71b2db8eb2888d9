// rwfuzz.seed 6304
func.func @f(%x0: tensor<2x2x4x2xi1>, %x2: tensor<1x1x1x2xi32>) -> (tensor<2x2x4x2xi32>, tensor<1x?x4x2xi32>, tensor<1x2x4x2xi1>, tensor<1x2x4x2xi32>, tensor<1x2x4x1xi32>) {
  %c1 = "tosa.const"() <{values = dense<[[[[6, 3], [8, 5], [-6, 2], [-8, 5]], [[-2, -8], [1, -9], [1, -9], [4, 4]]], [[[1, -4], [3, -9], [-1, 5], [8, -1]], [[-9, -1], [7, 8], [5, 5], [6, 8]]]]> : tensor<2x2x4x2xi32>}> : () -> tensor<2x2x4x2xi32>
  %v3 = tosa.select %x0, %c1, %x2 : (tensor<2x2x4x2xi1>, tensor<2x2x4x2xi32>, tensor<1x1x1x2xi32>) -> tensor<2x2x4x2xi32>
  %v4 = tosa.reduce_product %v3 {axis = 0 : i32} : (tensor<2x2x4x2xi32>) -> tensor<1x2x4x2xi32>
  %v5 = tosa.clamp %v3 {min_val = -30 : i32, max_val = 1241778389 : i32} : (tensor<2x2x4x2xi32>) -> tensor<2x2x4x2xi32>
  %v6 = tosa.clamp %v4 {min_val = 3 : i32, max_val = 2147483647 : i32} : (tensor<1x2x4x2xi32>) -> tensor<1x?x4x2xi32>
  %v7 = tosa.concat %v6 {axis = 2 : i32} : (tensor<1x?x4x2xi32>) -> tensor<1x2x4x2xi32>
  %v8 = tosa.reduce_any %x0 {axis = 0 : i32} : (tensor<2x2x4x2xi1>) -> tensor<1x2x4x2xi1>
  %c9 = "tosa.const"() <{values = dense<[[[[0, 1], [1, -2], [3, 2], [2, 3]], [[2, -1], [1, 0], [-2, 3], [-1, 0]]]]> : tensor<1x2x4x2xi32>}> : () -> tensor<1x2x4x2xi32>
  %v10 = tosa.logical_left_shift %v7, %c9 : (tensor<1x2x4x2xi32>, tensor<1x2x4x2xi32>) -> tensor<1x2x4x2xi32>
  %v11 = tosa.reduce_min %v4 {axis = 3 : i32} : (tensor<1x2x4x2xi32>) -> tensor<1x2x4x1xi32>
  return %v5, %v6, %v8, %v10, %v11 : tensor<2x2x4x2xi32>, tensor<1x?x4x2xi32>, tensor<1x2x4x2xi1>, tensor<1x2x4x2xi32>, tensor<1x2x4x1xi32>
}
