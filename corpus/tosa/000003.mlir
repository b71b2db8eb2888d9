// rwfuzz.seed 41589
func.func @f(%x0: tensor<3x3xi8>, %x3: tensor<3x3x3xi1>, %x5: tensor<3x3x3xf16>, %x7: tensor<4xf32>, %x11: tensor<4xi8>, %x15: tensor<4xi8>) -> (tensor<3x3xi8>, tensor<1x3x3x1xi8>, tensor<3x3x3xf16>, tensor<4xf32>, tensor<4xi8>, tensor<4xi8>, tensor<4xf32>) {
  %v1 = tosa.bitwise_not %x0 : (tensor<3x3xi8>) -> tensor<3x3xi8>
  %p17 = tosa.const_shape {values = dense<[1, 3, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v2 = tosa.reshape %x0, %p17 : (tensor<3x3xi8>, !tosa.shape<4>) -> tensor<1x3x3x1xi8>
  %c4 = "tosa.const"() <{values = dense<[[[0.265625, 1.640625, -1.671875], [-1.75, 0.6875, -0.609375], [1.953125, 1.703125, -1.5]], [[1.296875, -0.8125, 0.71875], [1.625, 0.78125, -1.578125], [1.0, 0.765625, -1.359375]], [[-0.90625, -0.15625, -0.703125], [0.84375, 0.328125, 0.828125], [-1.546875, 0.984375, 1.984375]]]> : tensor<3x3x3xf16>}> : () -> tensor<3x3x3xf16>
  %v6 = tosa.select %x3, %c4, %x5 : (tensor<3x3x3xi1>, tensor<3x3x3xf16>, tensor<3x3x3xf16>) -> tensor<3x3x3xf16>
  %c8 = "tosa.const"() <{values = dense<4.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %v9 = tosa.sub %x7, %c8 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %v12 = tosa.clamp %x11 {min_val = -5 : i8, max_val = 6 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %v14 = tosa.transpose %v12 {perms = array<i32: 0>} : (tensor<4xi8>) -> tensor<4xi8>
  %v13 = tosa.clamp %x15 {min_val = -3 : i8, max_val = 124 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %v16 = tosa.cast %v12 : (tensor<4xi8>) -> tensor<4xf32>
  return %v1, %v2, %v6, %v9, %v13, %v14, %v16 : tensor<3x3xi8>, tensor<1x3x3x1xi8>, tensor<3x3x3xf16>, tensor<4xf32>, tensor<4xi8>, tensor<4xi8>, tensor<4xf32>
}
