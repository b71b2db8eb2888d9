// rwfuzz.seed 870873
func.func @f(%x0: tensor<2x1xi1>, %x4: tensor<4x4xi32>, %x7: tensor<1x4x4xbf16>, %x8: tensor<1x4xi32>) -> (tensor<3x2xi1>, tensor<4x4xi32>, tensor<1x4x4xbf16>, tensor<3x2xi8>, tensor<1x1xi1>, tensor<4x4xbf16>) {
  %v1 = tosa.reduce_any %x0 {axis = 1 : i32} : (tensor<2x1xi1>) -> tensor<2x1xi1>
  %c2 = "tosa.const"() <{values = dense<true> : tensor<1xi1>}> : () -> tensor<1xi1>
  %p16 = tosa.const_shape {values = dense<[0, 1, 1, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v3 = tosa.pad %v1, %p16, %c2 : (tensor<2x1xi1>, !tosa.shape<4>, tensor<1xi1>) -> tensor<3x2xi1>
  %v12 = tosa.cast %v3 : (tensor<3x2xi1>) -> tensor<3x2xi8>
  %c5 = "tosa.const"() <{values = dense<-4> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %v6 = tosa.intdiv %x4, %c5 : (tensor<4x4xi32>, tensor<1x1xi32>) -> tensor<4x4xi32>
  %v9 = tosa.gather %x7, %x8 : (tensor<1x4x4xbf16>, tensor<1x4xi32>) -> tensor<1x4x4xbf16>
  %p17 = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %p18 = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v13 = tosa.slice %v1, %p17, %p18 : (tensor<2x1xi1>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1xi1>
  %p19 = tosa.const_shape {values = dense<[-1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v14 = tosa.reshape %v13, %p19 : (tensor<1x1xi1>, !tosa.shape<2>) -> tensor<1x1xi1>
  %p20 = tosa.const_shape {values = dense<[-1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v15 = tosa.reshape %x7, %p20 : (tensor<1x4x4xbf16>, !tosa.shape<2>) -> tensor<4x4xbf16>
  return %v3, %v6, %v9, %v12, %v14, %v15 : tensor<3x2xi1>, tensor<4x4xi32>, tensor<1x4x4xbf16>, tensor<3x2xi8>, tensor<1x1xi1>, tensor<4x4xbf16>
}
