// rwfuzz.seed 1379
// rwfuzz.input table [1,200,1]
// rwfuzz.input x1 [1,1]
// rwfuzz.input x4 [1,1]
// rwfuzz.input x6 [1,4]
// rwfuzz.input x8 [1,200,1]
// rwfuzz.input x9 [1,1]
// rwfuzz.input x13 [1,3,1]
func.func @f(%table: tensor<?x200x?xf16>, %x1: tensor<?x?xi32>, %x4: tensor<?x?xi64>, %x6: tensor<?x4xi8>, %x8: tensor<*xf16>, %x9: tensor<?x?xi32>, %x13: tensor<?x3x?xf16>, %x18: tensor<4x4x3x0xi1>, %x19: tensor<4x4x3x0xi64>, %x30: tensor<1x200x1xi1>) -> (tensor<1x1x1xf16>, tensor<1x4x1xf16>, tensor<4x4x3x0xi64>, tensor<4x4x3xf16>, tensor<1x200x1xi1>, tensor<4x4x3x0xi64>, tensor<4x4x3xf16>, tensor<1x200x4xi1>) {
  %at = "tosa.const"() <{values = dense<[[7, 9]]> : tensor<1x2xi8>}> : () -> tensor<1x2xi8>
  %y = tosa.gather %table, %at : (tensor<?x200x?xf16>, tensor<1x2xi8>) -> tensor<1x2x1xf16>
  %v2 = tosa.gather %y, %x1 : (tensor<1x2x1xf16>, tensor<?x?xi32>) -> tensor<1x1x1xf16>
  %c5 = "tosa.const"() <{values = dense<-0.296875> : tensor<1x1x1xf16>}> : () -> tensor<1x1x1xf16>
  %v3 = tosa.scatter %v2, %x4, %c5 : (tensor<1x1x1xf16>, tensor<?x?xi64>, tensor<1x1x1xf16>) -> tensor<1x1x1xf16>
  %c12 = "tosa.const"() <{values = dense<[[[-0.234375], [0.5625], [1.9375]]]> : tensor<1x3x1xf16>}> : () -> tensor<1x3x1xf16>
  %v14 = tosa.concat %table, %c12, %x13 {axis = 1 : i32} : (tensor<?x200x?xf16>, tensor<1x3x1xf16>, tensor<?x3x?xf16>) -> tensor<1x206x1xf16>
  %v7 = tosa.gather %v14, %x6 : (tensor<1x206x1xf16>, tensor<?x4xi8>) -> tensor<1x4x1xf16>
  %v15 = tosa.identity %v7 : (tensor<1x4x1xf16>) -> tensor<1x4x1xf16>
  %v10 = tosa.gather %v14, %x9 : (tensor<1x206x1xf16>, tensor<?x?xi32>) -> tensor<1x1x1xf16>
  %v11 = tosa.scatter %x8, %x9, %v10 : (tensor<*xf16>, tensor<?x?xi32>, tensor<1x1x1xf16>) -> tensor<1x200x1xf16>
  %c20 = "tosa.const"() <{values = dense<4> : tensor<4x4x1x1xi64>}> : () -> tensor<4x4x1x1xi64>
  %v21 = tosa.select %x18, %x19, %c20 : (tensor<4x4x3x0xi1>, tensor<4x4x3x0xi64>, tensor<4x4x1x1xi64>) -> tensor<4x4x3x0xi64>
  %c17 = "tosa.const"() <{values = dense<6.0> : tensor<1x1x1x1x4x4x3x1xf16>}> : () -> tensor<1x1x1x1x4x4x3x1xf16>
  %p32 = tosa.const_shape {values = dense<[4, 4, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v22 = tosa.reshape %c17, %p32 : (tensor<1x1x1x1x4x4x3x1xf16>, !tosa.shape<3>) -> tensor<4x4x3xf16>
  %c23 = "tosa.const"() <{values = dense<1.0> : tensor<1x200x1xf16>}> : () -> tensor<1x200x1xf16>
  %v24 = tosa.greater %v11, %c23 : (tensor<1x200x1xf16>, tensor<1x200x1xf16>) -> tensor<1x200x1xi1>
  %v26 = tosa.select %x18, %x19, %c20 : (tensor<4x4x3x0xi1>, tensor<4x4x3x0xi64>, tensor<4x4x1x1xi64>) -> tensor<4x4x3x0xi64>
  %p33 = tosa.const_shape {values = dense<[4, 4, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v27 = tosa.reshape %c17, %p33 : (tensor<1x1x1x1x4x4x3x1xf16>, !tosa.shape<3>) -> tensor<4x4x3xf16>
  %v28 = tosa.greater %v11, %c23 : (tensor<1x200x1xf16>, tensor<1x200x1xf16>) -> tensor<1x200x1xi1>
  %v31 = tosa.concat %v28, %v28, %v28, %x30 {axis = 2 : i32} : (tensor<1x200x1xi1>, tensor<1x200x1xi1>, tensor<1x200x1xi1>, tensor<1x200x1xi1>) -> tensor<1x200x4xi1>
  return %v3, %v15, %v21, %v22, %v24, %v26, %v27, %v31 : tensor<1x1x1xf16>, tensor<1x4x1xf16>, tensor<4x4x3x0xi64>, tensor<4x4x3xf16>, tensor<1x200x1xi1>, tensor<4x4x3x0xi64>, tensor<4x4x3xf16>, tensor<1x200x4xi1>
}
