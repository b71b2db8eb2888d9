// rwfuzz.seed 216992
func.func @f(%x0: tensor<4x2x4x3xi32>, %x4: tensor<1xi32>, %x7: tensor<2x3x2x3xi1>, %x8: tensor<2x3x1x3xf32>, %x9: tensor<2x3x2x3xf32>) -> (tensor<4x2x12xi32>, tensor<4x2x4x3x1xi32>, tensor<5x4x6x4xi32>, tensor<2x3x2x3xf32>, tensor<1xi32>) {
  %p13 = tosa.const_shape {values = dense<[4, 2, 4, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v1 = tosa.reshape %x0, %p13 : (tensor<4x2x4x3xi32>, !tosa.shape<4>) -> tensor<4x2x4x3xi32>
  %p14 = tosa.const_shape {values = dense<[4, 2, 12]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v2 = tosa.reshape %v1, %p14 : (tensor<4x2x4x3xi32>, !tosa.shape<3>) -> tensor<4x2x12xi32>
  %p15 = tosa.const_shape {values = dense<[4, 2, 4, 3, 1]> : tensor<5xindex>} : () -> !tosa.shape<5>
  %v3 = tosa.reshape %x0, %p15 : (tensor<4x2x4x3xi32>, !tosa.shape<5>) -> tensor<4x2x4x3x1xi32>
  %p16 = tosa.const_shape {values = dense<[1, 0, 0, 2, 1, 1, 0, 1]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %v5 = tosa.pad %v1, %p16, %x4 : (tensor<4x2x4x3xi32>, !tosa.shape<8>, tensor<1xi32>) -> tensor<5x4x6x4xi32>
  %v6 = tosa.cast %v5 : (tensor<5x4x6x4xi32>) -> tensor<5x4x6x4xi32>
  %v10 = tosa.select %x7, %x8, %x9 : (tensor<2x3x2x3xi1>, tensor<2x3x1x3xf32>, tensor<2x3x2x3xf32>) -> tensor<2x3x2x3xf32>
  %v11 = tosa.clamp %x4 {min_val = 3 : i32, max_val = 39 : i32} : (tensor<1xi32>) -> tensor<1xi32>
  %v12 = tosa.clamp %v11 {min_val = 0 : i32, max_val = 3 : i32} : (tensor<1xi32>) -> tensor<1xi32>
  return %v2, %v3, %v6, %v10, %v12 : tensor<4x2x12xi32>, tensor<4x2x4x3x1xi32>, tensor<5x4x6x4xi32>, tensor<2x3x2x3xf32>, tensor<1xi32>
}
