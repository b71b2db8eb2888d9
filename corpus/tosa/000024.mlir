// rwfuzz.seed 892619
func.func @f(%x0: tensor<3x1xi64>, %x2: tensor<1x1x2x1xf16>, %x4: tensor<6xi8>, %x10: tensor<2x6xi32>) -> (tensor<1x1x2x1xf16>, tensor<6xi8>, tensor<3x3xi64>, tensor<3x1xi64>, tensor<3x7xi64>, tensor<2x6xi32>, tensor<2xi32>) {
  %p14 = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v1 = tosa.tile %x0, %p14 : (tensor<3x1xi64>, !tosa.shape<2>) -> tensor<3x1xi64>
  %v3 = tosa.sigmoid %x2 : (tensor<1x1x2x1xf16>) -> tensor<1x1x2x1xf16>
  %v5 = tosa.bitwise_not %x4 : (tensor<6xi8>) -> tensor<6xi8>
  %p15 = tosa.const_shape {values = dense<[1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v6 = tosa.tile %v1, %p15 : (tensor<3x1xi64>, !tosa.shape<2>) -> tensor<3x3xi64>
  %v7 = tosa.reverse %x0 {axis = 1 : i32} : (tensor<3x1xi64>) -> tensor<3x1xi64>
  %c8 = "tosa.const"() <{values = dense<7> : tensor<1xi64>}> : () -> tensor<1xi64>
  %p16 = tosa.const_shape {values = dense<[0, 0, 2, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v9 = tosa.pad %v6, %p16, %c8 : (tensor<3x3xi64>, !tosa.shape<4>, tensor<1xi64>) -> tensor<3x7xi64>
  %c11 = "tosa.const"() <{values = dense<2> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %v12 = tosa.intdiv %x10, %c11 : (tensor<2x6xi32>, tensor<1x1xi32>) -> tensor<2x6xi32>
  %v13 = tosa.argmax %x10 {axis = 1 : i32} : (tensor<2x6xi32>) -> tensor<2xi32>
  return %v3, %v5, %v6, %v7, %v9, %v12, %v13 : tensor<1x1x2x1xf16>, tensor<6xi8>, tensor<3x3xi64>, tensor<3x1xi64>, tensor<3x7xi64>, tensor<2x6xi32>, tensor<2xi32>
}
