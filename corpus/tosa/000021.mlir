// rwfuzz.seed 490850
func.func @f(%x4: tensor<i32>, %x5: tensor<i32>, %x8: tensor<6x2xf16>) -> (tensor<i32>, tensor<i32>, tensor<6x?xf16>, tensor<3x2x2xf16>) {
  %p15 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v6 = tosa.mul %x4, %x5, %p15 : (tensor<i32>, tensor<i32>, tensor<1xi8>) -> tensor<i32>
  %p16 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v7 = tosa.mul %v6, %x4, %p16 : (tensor<i32>, tensor<i32>, tensor<1xi8>) -> tensor<i32>
  %p17 = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %p18 = tosa.const_shape {values = dense<[6, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v9 = tosa.slice %x8, %p17, %p18 : (tensor<6x2xf16>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<6x2xf16>
  %p19 = tosa.const_shape {values = dense<[2, 3, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v10 = tosa.reshape %v9, %p19 : (tensor<6x2xf16>, !tosa.shape<3>) -> tensor<2x3x2xf16>
  %v11 = tosa.bitwise_not %v6 : (tensor<i32>) -> tensor<i32>
  %v12 = tosa.intdiv %x5, %v11 : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %p20 = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %p21 = tosa.const_shape {values = dense<[6, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v13 = tosa.slice %v9, %p20, %p21 : (tensor<6x2xf16>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<6x?xf16>
  %v14 = tosa.transpose %v10 {perms = array<i32: 1, 0, 2>} : (tensor<2x3x2xf16>) -> tensor<3x2x2xf16>
  return %v7, %v12, %v13, %v14 : tensor<i32>, tensor<i32>, tensor<6x?xf16>, tensor<3x2x2xf16>
}
