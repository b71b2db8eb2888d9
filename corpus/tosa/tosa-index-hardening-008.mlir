// rwfuzz.seed 817850
func.func @f(%x0: tensor<1x3x3xf32>, %x3: tensor<2x3x3xf32>, %x6: tensor<3x0x2xi32>) -> (tensor<2x3x3xf32>, tensor<2x3x1xf32>, tensor<3x0x4xi32>) {
  %v1 = tosa.clamp %x0 {min_val = 6.375 : f32, max_val = 7.875 : f32} : (tensor<1x3x3xf32>) -> tensor<1x3x3xf32>
  %v2 = tosa.reverse %v1 {axis = 2 : i32} : (tensor<1x3x3xf32>) -> tensor<1x3x3xf32>
  %p10 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v4 = tosa.mul %v2, %x3, %p10 : (tensor<1x3x3xf32>, tensor<2x3x3xf32>, tensor<1xi8>) -> tensor<2x3x3xf32>
  %p11 = tosa.const_shape {values = dense<[0, 0, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %p12 = tosa.const_shape {values = dense<[2, 3, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v5 = tosa.slice %v4, %p11, %p12 : (tensor<2x3x3xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x3x1xf32>
  %c7 = "tosa.const"() <{values = dense<> : tensor<3x0x1xi32>}> : () -> tensor<3x0x1xi32>
  %v8 = tosa.bitwise_xor %x6, %c7 : (tensor<3x0x2xi32>, tensor<3x0x1xi32>) -> tensor<3x0x2xi32>
  %v9 = tosa.concat %v8, %v8 {axis = 2 : i32} : (tensor<3x0x2xi32>, tensor<3x0x2xi32>) -> tensor<3x0x4xi32>
  return %v4, %v5, %v9 : tensor<2x3x3xf32>, tensor<2x3x1xf32>, tensor<3x0x4xi32>
}
