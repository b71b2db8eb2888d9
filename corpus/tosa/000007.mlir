// rwfuzz.seed 823499
func.func @f(%x0: tensor<f16>, %x1: tensor<f16>, %x4: tensor<4x3xf32>) -> (tensor<f16>, tensor<f16>, tensor<4x3xf32>, tensor<f16>, tensor<4x1xf32>, tensor<4x1xf32>) {
  %v2 = tosa.add %x0, %x1 : (tensor<f16>, tensor<f16>) -> tensor<f16>
  %v3 = tosa.add %x0, %x0 : (tensor<f16>, tensor<f16>) -> tensor<f16>
  %p11 = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %p12 = tosa.const_shape {values = dense<[4, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v5 = tosa.slice %x4, %p11, %p12 : (tensor<4x3xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<4x3xf32>
  %v7 = tosa.add %x0, %x0 : (tensor<f16>, tensor<f16>) -> tensor<f16>
  %p13 = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %p14 = tosa.const_shape {values = dense<[4, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v8 = tosa.slice %x4, %p13, %p14 : (tensor<4x3xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<4x3xf32>
  %p15 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v6 = tosa.mul %v5, %v5, %p15 : (tensor<4x3xf32>, tensor<4x3xf32>, tensor<1xi8>) -> tensor<4x3xf32>
  %v9 = tosa.reduce_product %v8 {axis = 1 : i32} : (tensor<4x3xf32>) -> tensor<4x1xf32>
  %v10 = tosa.minimum %v9, %v9 : (tensor<4x1xf32>, tensor<4x1xf32>) -> tensor<4x1xf32>
  return %v2, %v3, %v6, %v7, %v9, %v10 : tensor<f16>, tensor<f16>, tensor<4x3xf32>, tensor<f16>, tensor<4x1xf32>, tensor<4x1xf32>
}
