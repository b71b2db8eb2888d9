// rwfuzz.seed 710647
// rwfuzz.input x6 [12,1,12]
// rwfuzz.input x7 [1,6,12]
// rwfuzz.input x8 [1,12]
func.func @f(%x0: tensor<4x1x4xbf16>, %x6: tensor<12x1x?xbf16>, %x7: tensor<*xbf16>, %x8: tensor<*xi32>, %x13: tensor<12x4xi32>, %x16: tensor<12x1xi64>) -> (tensor<4x1x4xbf16>, tensor<12x1x?xbf16>, tensor<1x12x12xbf16>, tensor<12x4x12xbf16>, tensor<12x1x12xbf16>) {
  %p17 = tosa.const_shape {values = dense<[3, 1, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v1 = tosa.tile %x0, %p17 : (tensor<4x1x4xbf16>, !tosa.shape<3>) -> tensor<?x1x12xbf16>
  %v2 = tosa.reciprocal %v1 : (tensor<?x1x12xbf16>) -> tensor<?x1x12xbf16>
  %v3 = tosa.exp %x0 : (tensor<4x1x4xbf16>) -> tensor<4x1x4xbf16>
  %v4 = tosa.cast %v3 : (tensor<4x1x4xbf16>) -> tensor<4x1x4xbf16>
  %v12 = tosa.identity %x6 : (tensor<12x1x?xbf16>) -> tensor<12x1x?xbf16>
  %v9 = tosa.gather %v2, %x13 : (tensor<?x1x12xbf16>, tensor<12x4xi32>) -> tensor<12x4x12xbf16>
  %v15 = tosa.reduce_sum %v9 {axis = 1 : i32} : (tensor<12x4x12xbf16>) -> tensor<12x1x12xbf16>
  %v10 = tosa.scatter %v12, %x16, %x6 : (tensor<12x1x?xbf16>, tensor<12x1xi64>, tensor<12x1x?xbf16>) -> tensor<12x1x?xbf16>
  %v11 = tosa.gather %x7, %x8 : (tensor<*xbf16>, tensor<*xi32>) -> tensor<1x12x12xbf16>
  return %v4, %v10, %v11, %v9, %v15 : tensor<4x1x4xbf16>, tensor<12x1x?xbf16>, tensor<1x12x12xbf16>, tensor<12x4x12xbf16>, tensor<12x1x12xbf16>
}
