// rwfuzz.seed 242090
func.func @f(%x0: tensor<2x2x2xi32>, %x1: tensor<2x2xi32>, %x2: tensor<2x2x2xi32>, %x5: tensor<2x2x4xi32>, %x8: tensor<3xf32>, %x11: tensor<2x2xi32>) -> (tensor<2x2x4xi1>, tensor<2x2xi32>, tensor<2x2xi32>, tensor<1xf32>) {
  %v3 = tosa.scatter %x0, %x1, %x2 : (tensor<2x2x2xi32>, tensor<2x2xi32>, tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  %p14 = tosa.const_shape {values = dense<0> : tensor<3xindex>} : () -> !tosa.shape<3>
  %p15 = tosa.const_shape {values = dense<[2, 1, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v4 = tosa.slice %v3, %p14, %p15 : (tensor<2x2x2xi32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<?x?x?xi32>
  %v6 = tosa.greater_equal %v4, %x5 : (tensor<?x?x?xi32>, tensor<2x2x4xi32>) -> tensor<2x2x4xi1>
  %v7 = tosa.clz %x1 : (tensor<2x2xi32>) -> tensor<2x2xi32>
  %v9 = tosa.log %x8 : (tensor<3xf32>) -> tensor<3xf32>
  %v10 = tosa.reduce_sum %v9 {axis = 0 : i32} : (tensor<3xf32>) -> tensor<1xf32>
  %v12 = tosa.bitwise_or %v7, %x11 : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  %v13 = tosa.log %v10 : (tensor<1xf32>) -> tensor<1xf32>
  return %v6, %v7, %v12, %v13 : tensor<2x2x4xi1>, tensor<2x2xi32>, tensor<2x2xi32>, tensor<1xf32>
}
