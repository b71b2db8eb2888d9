// rwfuzz.seed 528237
func.func @f(%x0: tensor<3x4x1xi64>, %x3: tensor<3x2x4x1xf16>, %x4: tensor<3x1x4x1xf16>, %x11: tensor<3x3x1x3xi64>) -> (tensor<3x2x4x1xf16>, tensor<3x1x1xi64>, tensor<3x?x1x3xi64>, tensor<1x3x4x1xf16>) {
  %v1 = tosa.reduce_min %x0 {axis = 1 : i32} : (tensor<3x4x1xi64>) -> tensor<3x1x1xi64>
  %v2 = tosa.reverse %v1 {axis = 2 : i32} : (tensor<3x1x1xi64>) -> tensor<3x1x1xi64>
  %v8 = tosa.cast %v2 : (tensor<3x1x1xi64>) -> tensor<3x1x1xi64>
  %v5 = tosa.sub %x3, %x4 : (tensor<3x2x4x1xf16>, tensor<3x1x4x1xf16>) -> tensor<3x2x4x1xf16>
  %p15 = tosa.const_shape {values = dense<[-1, 1, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v6 = tosa.reshape %v8, %p15 : (tensor<3x1x1xi64>, !tosa.shape<3>) -> tensor<3x1x1xi64>
  %c9 = "tosa.const"() <{values = dense<[[[[true, true, false]], [[true, false, true]], [[true, true, true]]], [[[true, false, false]], [[false, true, false]], [[false, false, true]]], [[[false, true, true]], [[true, true, true]], [[false, false, false]]]]> : tensor<3x3x1x3xi1>}> : () -> tensor<3x3x1x3xi1>
  %c10 = "tosa.const"() <{values = dense<[[[[3]], [[-5]], [[7]]], [[[-1]], [[3]], [[-8]]], [[[-3]], [[9]], [[3]]]]> : tensor<3x3x1x1xi64>}> : () -> tensor<3x3x1x1xi64>
  %v12 = tosa.select %c9, %c10, %x11 : (tensor<3x3x1x3xi1>, tensor<3x3x1x1xi64>, tensor<3x3x1x3xi64>) -> tensor<3x?x1x3xi64>
  %v13 = tosa.sigmoid %x4 : (tensor<3x1x4x1xf16>) -> tensor<3x1x4x1xf16>
  %p16 = tosa.const_shape {values = dense<[1, 3, -1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v14 = tosa.reshape %v13, %p16 : (tensor<3x1x4x1xf16>, !tosa.shape<4>) -> tensor<1x3x4x1xf16>
  return %v5, %v6, %v12, %v14 : tensor<3x2x4x1xf16>, tensor<3x1x1xi64>, tensor<3x?x1x3xi64>, tensor<1x3x4x1xf16>
}
