// rwfuzz.seed 313549
func.func @f(%x0: tensor<4xf16>, %x6: tensor<4xi1>, %x9: tensor<1xi8>, %x11: tensor<4x4x1xi32>) -> (tensor<4xi1>, tensor<4xi1>, tensor<1xi8>, tensor<4x1xi32>) {
  %c1 = "tosa.const"() <{values = dense<[1.984375, -1.0, -0.140625, -1.703125]> : tensor<4xf16>}> : () -> tensor<4xf16>
  %v2 = tosa.greater_equal %x0, %c1 : (tensor<4xf16>, tensor<4xf16>) -> tensor<4xi1>
  %v3 = tosa.logical_or %v2, %v2 : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  %c4 = "tosa.const"() <{values = dense<[1.0, -1.484375, -65504.0, 1.5258789e-05]> : tensor<4xf16>}> : () -> tensor<4xf16>
  %v5 = tosa.greater %x0, %c4 : (tensor<4xf16>, tensor<4xf16>) -> tensor<4xi1>
  %v7 = tosa.logical_or %v5, %x6 : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  %v10 = tosa.clamp %x9 {min_val = 0 : i8, max_val = 9 : i8} : (tensor<1xi8>) -> tensor<1xi8>
  %v12 = tosa.clz %x11 : (tensor<4x4x1xi32>) -> tensor<4x4x1xi32>
  %v13 = tosa.argmax %v12 {axis = 0 : i32} : (tensor<4x4x1xi32>) -> tensor<?x?xi32>
  %p15 = tosa.const_shape {values = dense<[4, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v14 = tosa.reshape %v13, %p15 : (tensor<?x?xi32>, !tosa.shape<2>) -> tensor<4x1xi32>
  return %v3, %v7, %v10, %v14 : tensor<4xi1>, tensor<4xi1>, tensor<1xi8>, tensor<4x1xi32>
}
