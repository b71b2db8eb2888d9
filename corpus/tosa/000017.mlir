// rwfuzz.seed 582594
func.func @f(%x0: tensor<3xf32>, %x2: tensor<3x3x3x2xf32>) -> (tensor<3xf32>, tensor<3x1x3x2xf32>, tensor<9x6x3x2xf32>, tensor<2xf32>, tensor<4xf32>, tensor<2xf32>) {
  %p14 = tosa.const_shape {values = dense<0> : tensor<1xindex>} : () -> !tosa.shape<1>
  %p15 = tosa.const_shape {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v1 = tosa.slice %x0, %p14, %p15 : (tensor<3xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32>
  %p16 = tosa.const_shape {values = dense<[0, 1, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %p17 = tosa.const_shape {values = dense<[3, 1, 3, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v3 = tosa.slice %x2, %p16, %p17 : (tensor<3x3x3x2xf32>, !tosa.shape<4>, !tosa.shape<4>) -> tensor<3x1x3x2xf32>
  %v4 = tosa.reverse %x2 {axis = 1 : i32} : (tensor<3x3x3x2xf32>) -> tensor<3x3x3x2xf32>
  %p18 = tosa.const_shape {values = dense<[3, 2, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v5 = tosa.tile %v4, %p18 : (tensor<3x3x3x2xf32>, !tosa.shape<4>) -> tensor<9x6x3x2xf32>
  %c7 = "tosa.const"() <{values = dense<[0.0, -2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %v8 = tosa.reciprocal %c7 : (tensor<2xf32>) -> tensor<2xf32>
  %v9 = tosa.transpose %v8 {perms = array<i32: 0>} : (tensor<2xf32>) -> tensor<2xf32>
  %c10 = "tosa.const"() <{values = dense<-0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p19 = tosa.const_shape {values = dense<[0, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v11 = tosa.pad %v8, %p19, %c10 : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<4xf32>
  %c12 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p20 = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v13 = tosa.pad %v8, %p20, %c12 : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<2xf32>
  return %v1, %v3, %v5, %v9, %v11, %v13 : tensor<3xf32>, tensor<3x1x3x2xf32>, tensor<9x6x3x2xf32>, tensor<2xf32>, tensor<4xf32>, tensor<2xf32>
}
