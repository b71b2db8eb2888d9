// rwfuzz.seed 458875
func.func @f(%table: tensor<1x4x1xf32>, %x1: tensor<1x1xi64>, %x4: tensor<1x1xi64>, %x6: tensor<1x4xi8>, %x8: tensor<1x4x1xf32>, %x9: tensor<1x1xi64>, %x13: tensor<1x3x1xf32>, %x18: tensor<1x200x1xf32>, %x19: tensor<1x1xi32>, %x22: tensor<1x206x1xf32>, %x25: tensor<1x3xi32>) -> (tensor<1x1x1xf32>, tensor<1x4x1xf32>, tensor<1x4x1xf32>, tensor<1x1x1xf32>, tensor<1x200x1xf32>, tensor<1x3x1xf32>, tensor<1x1x1xf32>) {
  %v27 = tosa.sub %x19, %x19 : (tensor<1x1xi32>, tensor<1x1xi32>) -> tensor<?x1xi32>
  %at = "tosa.const"() <{values = dense<[[7, 9]]> : tensor<1x2xi8>}> : () -> tensor<1x2xi8>
  %y = tosa.gather %table, %at : (tensor<1x4x1xf32>, tensor<1x2xi8>) -> tensor<1x2x1xf32>
  %v2 = tosa.gather %y, %x1 : (tensor<1x2x1xf32>, tensor<1x1xi64>) -> tensor<1x1x1xf32>
  %c5 = "tosa.const"() <{values = dense<-0.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %v3 = tosa.scatter %v2, %x4, %c5 : (tensor<1x1x1xf32>, tensor<1x1xi64>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  %c12 = "tosa.const"() <{values = dense<[[[-0.234375], [0.5625], [1.9375]]]> : tensor<1x3x1xf32>}> : () -> tensor<1x3x1xf32>
  %v14 = tosa.concat %table, %c12, %x13 {axis = 1 : i32} : (tensor<1x4x1xf32>, tensor<1x3x1xf32>, tensor<1x3x1xf32>) -> tensor<1x10x1xf32>
  %v7 = tosa.gather %v14, %x6 : (tensor<1x10x1xf32>, tensor<1x4xi8>) -> tensor<1x4x1xf32>
  %v15 = tosa.identity %v7 : (tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  %v10 = tosa.gather %v14, %x9 : (tensor<1x10x1xf32>, tensor<1x1xi64>) -> tensor<1x1x1xf32>
  %v11 = tosa.scatter %x8, %x9, %v10 : (tensor<1x4x1xf32>, tensor<1x1xi64>, tensor<1x1x1xf32>) -> tensor<1x4x1xf32>
  %v17 = tosa.gather %x22, %x4 : (tensor<1x206x1xf32>, tensor<1x1xi64>) -> tensor<1x1x1xf32>
  %v28 = tosa.gather %x22, %x4 : (tensor<1x206x1xf32>, tensor<1x1xi64>) -> tensor<1x1x1xf32>
  %v23 = tosa.clamp %v28 {min_val = -0.671875 : f32, max_val = 1.0 : f32} : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  %v20 = tosa.gather %x22, %v27 : (tensor<1x206x1xf32>, tensor<?x1xi32>) -> tensor<1x1x1xf32>
  %v21 = tosa.scatter %x18, %v27, %v20 : (tensor<1x200x1xf32>, tensor<?x1xi32>, tensor<1x1x1xf32>) -> tensor<1x200x1xf32>
  %v26 = tosa.gather %v10, %x25 : (tensor<1x1x1xf32>, tensor<1x3xi32>) -> tensor<1x3x1xf32>
  return %v3, %v15, %v11, %v23, %v21, %v26, %v17 : tensor<1x1x1xf32>, tensor<1x4x1xf32>, tensor<1x4x1xf32>, tensor<1x1x1xf32>, tensor<1x200x1xf32>, tensor<1x3x1xf32>, tensor<1x1x1xf32>
}
