// rwfuzz.seed 590960
func.func @f(%x0: tensor<4xi32>, %x2: tensor<4x3xbf16>, %x9: tensor<1xbf16>) -> (tensor<1xi32>, tensor<4x3xbf16>, tensor<4x3xbf16>, tensor<4x5xbf16>) {
  %v1 = tosa.reduce_min %x0 {axis = 0 : i32} : (tensor<4xi32>) -> tensor<1xi32>
  %v3 = tosa.reverse %x2 {axis = 1 : i32} : (tensor<4x3xbf16>) -> tensor<4x3xbf16>
  %v4 = tosa.reverse %v3 {axis = 1 : i32} : (tensor<4x3xbf16>) -> tensor<4x3xbf16>
  %v5 = tosa.reverse %v4 {axis = 1 : i32} : (tensor<4x3xbf16>) -> tensor<4x3xbf16>
  %v6 = tosa.reverse %x2 {axis = 1 : i32} : (tensor<4x3xbf16>) -> tensor<4x3xbf16>
  %v7 = tosa.reverse %v6 {axis = 1 : i32} : (tensor<4x3xbf16>) -> tensor<4x3xbf16>
  %v8 = tosa.reverse %v7 {axis = 1 : i32} : (tensor<4x3xbf16>) -> tensor<4x3xbf16>
  %p11 = tosa.const_shape {values = dense<[0, 0, 2, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v10 = tosa.pad %v6, %p11, %x9 : (tensor<4x3xbf16>, !tosa.shape<4>, tensor<1xbf16>) -> tensor<4x5xbf16>
  return %v1, %v5, %v8, %v10 : tensor<1xi32>, tensor<4x3xbf16>, tensor<4x3xbf16>, tensor<4x5xbf16>
}
