// rwfuzz.seed 33582
func.func @f(%x1: tensor<3x2xi32>, %x6: tensor<1x3x4xf16>, %x9: tensor<1x3xf16>) -> (tensor<3x3x4xi1>, tensor<3x3x1xf16>, tensor<1x3xf16>, tensor<4x5x2xf16>, tensor<4x5x3xf16>) {
  %c0 = "tosa.const"() <{values = dense<[[[1.25], [1.40625]], [[-0.3125], [0.28125]], [[-1.9375], [1.59375]]]> : tensor<3x2x1xf16>}> : () -> tensor<3x2x1xf16>
  %v2 = tosa.gather %c0, %x1 : (tensor<3x2x1xf16>, tensor<3x2xi32>) -> tensor<3x2x1xf16>
  %c3 = "tosa.const"() <{values = dense<[[4, -2, 1], [-9, -8, 8], [1, 9, -3]]> : tensor<3x3xi32>}> : () -> tensor<3x3xi32>
  %v4 = tosa.gather %v2, %c3 : (tensor<3x2x1xf16>, tensor<3x3xi32>) -> tensor<3x3x1xf16>
  %v7 = tosa.greater %v4, %x6 : (tensor<3x3x1xf16>, tensor<1x3x4xf16>) -> tensor<3x3x4xi1>
  %p17 = tosa.const_shape {values = dense<0> : tensor<3xindex>} : () -> !tosa.shape<3>
  %p18 = tosa.const_shape {values = dense<[3, 3, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v8 = tosa.slice %v4, %p17, %p18 : (tensor<3x3x1xf16>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<3x3x1xf16>
  %v10 = tosa.sigmoid %x9 : (tensor<1x3xf16>) -> tensor<1x3xf16>
  %c11 = "tosa.const"() <{values = dense<0.08496094> : tensor<1xf16>}> : () -> tensor<1xf16>
  %p19 = tosa.const_shape {values = dense<[0, 1, 0, 2, 1, 0]> : tensor<6xindex>} : () -> !tosa.shape<6>
  %v12 = tosa.pad %v4, %p19, %c11 : (tensor<3x3x1xf16>, !tosa.shape<6>, tensor<1xf16>) -> tensor<4x5x2xf16>
  %c13 = "tosa.const"() <{values = dense<-27.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %p20 = tosa.const_shape {values = dense<0> : tensor<6xindex>} : () -> !tosa.shape<6>
  %v14 = tosa.pad %v2, %p20, %c13 : (tensor<3x2x1xf16>, !tosa.shape<6>, tensor<1xf16>) -> tensor<3x2x1xf16>
  %c15 = "tosa.const"() <{values = dense<1.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %p21 = tosa.const_shape {values = dense<[0, 1, 1, 2, 1, 1]> : tensor<6xindex>} : () -> !tosa.shape<6>
  %v16 = tosa.pad %v14, %p21, %c15 : (tensor<3x2x1xf16>, !tosa.shape<6>, tensor<1xf16>) -> tensor<4x5x3xf16>
  return %v7, %v8, %v10, %v12, %v16 : tensor<3x3x4xi1>, tensor<3x3x1xf16>, tensor<1x3xf16>, tensor<4x5x2xf16>, tensor<4x5x3xf16>
}
