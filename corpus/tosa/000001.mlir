// rwfuzz.seed 427001
func.func @f(%x0: tensor<3x4x6x2xf16>, %x3: tensor<6x1x18x2xf16>) -> (tensor<3x4x6x2xf16>, tensor<6x4x18x2xf16>, tensor<1x1x9x2xf16>, tensor<6x4x18x2xf16>, tensor<1x1x9x2xf16>, tensor<3x1x18x4xf16>) {
  %p10 = tosa.const_shape {values = dense<[2, 1, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v1 = tosa.tile %x0, %p10 : (tensor<3x4x6x2xf16>, !tosa.shape<4>) -> tensor<6x4x18x2xf16>
  %v2 = tosa.tanh %x0 : (tensor<3x4x6x2xf16>) -> tensor<3x4x6x2xf16>
  %v4 = tosa.pow %v1, %x3 : (tensor<6x4x18x2xf16>, tensor<6x1x18x2xf16>) -> tensor<6x4x18x2xf16>
  %p11 = tosa.const_shape {values = dense<[0, 0, 2, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %p12 = tosa.const_shape {values = dense<[1, 1, 9, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v5 = tosa.slice %x3, %p11, %p12 : (tensor<6x1x18x2xf16>, !tosa.shape<4>, !tosa.shape<4>) -> tensor<1x1x9x2xf16>
  %v6 = tosa.pow %v1, %x3 : (tensor<6x4x18x2xf16>, tensor<6x1x18x2xf16>) -> tensor<6x4x18x2xf16>
  %p13 = tosa.const_shape {values = dense<[0, 0, 2, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %p14 = tosa.const_shape {values = dense<[1, 1, 9, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v7 = tosa.slice %x3, %p13, %p14 : (tensor<6x1x18x2xf16>, !tosa.shape<4>, !tosa.shape<4>) -> tensor<1x1x9x2xf16>
  %v8 = tosa.cast %v7 : (tensor<1x1x9x2xf16>) -> tensor<1x1x9x2xf16>
  %p15 = tosa.const_shape {values = dense<[3, 1, 2, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v9 = tosa.tile %v8, %p15 : (tensor<1x1x9x2xf16>, !tosa.shape<4>) -> tensor<3x1x18x4xf16>
  return %v2, %v4, %v5, %v6, %v8, %v9 : tensor<3x4x6x2xf16>, tensor<6x4x18x2xf16>, tensor<1x1x9x2xf16>, tensor<6x4x18x2xf16>, tensor<1x1x9x2xf16>, tensor<3x1x18x4xf16>
}
