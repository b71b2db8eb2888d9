// rwfuzz.seed 634736
func.func @f(%x3: tensor<2x6x2xf32>, %x5: tensor<2x3x2xf32>, %c4: tensor<2x3xi32>) -> (tensor<1xf32>, tensor<2x6x5xf32>, tensor<2x1x2xf32>, tensor<1xi1>) {
  %p13 = tosa.const_shape {values = dense<[0, 5, 0]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %p14 = tosa.const_shape {values = dense<[2, 1, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v9 = tosa.slice %x3, %p13, %p14 : (tensor<2x6x2xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x1x2xf32>
  %c0 = "tosa.const"() <{values = dense<-1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %p15 = tosa.const_shape {values = dense<0> : tensor<1xindex>} : () -> !tosa.shape<1>
  %p16 = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v1 = tosa.slice %c0, %p15, %p16 : (tensor<2xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1xf32>
  %v2 = tosa.reduce_min %v1 {axis = 0 : i32} : (tensor<1xf32>) -> tensor<1xf32>
  %v6 = tosa.scatter %x3, %c4, %x5 : (tensor<2x6x2xf32>, tensor<2x3xi32>, tensor<2x3x2xf32>) -> tensor<?x?x?xf32>
  %c7 = "tosa.const"() <{values = dense<[[[-1.40625, -0.671875, -0.953125], [-1.453125, -1.5625, -0.71875], [0.484375, -1.734375, -0.765625], [0.21875, -1.734375, 0.25], [-0.765625, -0.4375, 1.875], [-0.265625, -1.390625, 1.390625]], [[-1.65625, -0.234375, 0.875], [1.25, -0.203125, -1.46875], [0.984375, 0.703125, -1.453125], [-0.65625, -0.765625, 0.203125], [-0.75, -0.15625, 1.171875], [-0.5, 1.71875, -0.984375]]]> : tensor<2x6x3xf32>}> : () -> tensor<2x6x3xf32>
  %v8 = tosa.concat %v6, %c7 {axis = 2 : i32} : (tensor<?x?x?xf32>, tensor<2x6x3xf32>) -> tensor<2x6x5xf32>
  %v10 = tosa.equal %v2, %v2 : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xi1>
  %v11 = tosa.logical_not %v10 : (tensor<1xi1>) -> tensor<1xi1>
  %p17 = tosa.const_shape {values = dense<0> : tensor<1xindex>} : () -> !tosa.shape<1>
  %p18 = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v12 = tosa.slice %v11, %p17, %p18 : (tensor<1xi1>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1xi1>
  return %v2, %v8, %v9, %v12 : tensor<1xf32>, tensor<2x6x5xf32>, tensor<2x1x2xf32>, tensor<1xi1>
}
