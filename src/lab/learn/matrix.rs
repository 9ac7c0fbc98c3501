//! A slice of numbers, seen as a matrix.

#[derive(Clone, Copy)]
pub struct Matrix<'a> {
    numbers: &'a [f32],
    /// The numbers of rows and of columns.
    size: [usize; 2],
    /// The distance in `numbers` between two rows, and between two columns.
    steps: [usize; 2],
}

impl<'a> Matrix<'a> {
    pub fn new(numbers: &'a [f32], size: [usize; 2], stride: usize) -> Self {
        assert!(size[1] <= stride && size[0] * stride <= numbers.len());
        Self { numbers, size, steps: [stride, 1] }
    }

    pub fn transposed(self) -> Self {
        Self { size: [self.size[1], self.size[0]], steps: [self.steps[1], self.steps[0]], ..self }
    }

    /// Adds the product to `sums`, whose rows are `stride` long.
    pub fn add_product(self, other: Self, sums: &mut [f32], stride: usize) {
        let ([rows, inner], [_, columns]) = (self.size, other.size);
        assert!(inner == other.size[0] && columns <= stride && rows * stride <= sums.len());
        let [[a, b], [c, d]] =
            [self.steps, other.steps].map(|steps| steps.map(|step| step as isize));
        let (first, second) = (self.numbers.as_ptr(), other.numbers.as_ptr());
        // SAFETY: the assertions here and in `new` keep each of the three matrices within its slice.
        #[rustfmt::skip]
        unsafe {
            matrixmultiply::sgemm(
                rows, inner, columns,
                1.0, first, a, b, second, c, d,
                1.0, sums.as_mut_ptr(), stride as isize, 1,
            );
        };
    }

    /// The product, by rows.
    pub fn times(self, other: Self) -> Vec<f32> {
        let mut product = vec![0.0; self.size[0] * other.size[1]];
        self.add_product(other, &mut product, other.size[1]);
        product
    }
}
